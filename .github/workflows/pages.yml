# Builds the static site and publishes it with GitHub Pages, at https://OWNER.github.io/REPOSITORY/.
# In a fork, turn on Actions, and choose "GitHub Actions" under Settings > Pages > Source. See docs/site.md.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/svmviz
          key: site-${{ hashFiles('svmviz/site/*.py') }}
      - run: pip install -r requirements.txt .
      # Add a scene file to choose the first scene, and --lessons FOLDER for lessons of your own.
      - run: svmviz site -o build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
