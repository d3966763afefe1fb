#!/bin/sh
# Installs what the tests need besides Python packages, where it is missing: Chromium and a Chinese font.
# CI also gets nginx, TeX, iproute2, Firefox and WebKit, which are not something to put on a person's machine unasked.
set -eu

apt_install() {
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}
has() { PATH="$PATH:/usr/sbin" command -v "$1" >/dev/null; }

if [ -z "${CHROMIUM:-}" ] && ! has chromium && ! has chromium-browser; then
  if grep -qsx ID=debian /etc/os-release; then
    apt_install chromium
  else
    .venv/bin/playwright install --with-deps chromium
  fi
fi

# macOS and Windows come with a Chinese font.
if has apt-get && ! fc-list :lang=zh 2>/dev/null | grep -q .; then
  apt_install fonts-noto-cjk
fi

if [ -n "${CI:-}" ] && ! has nginx; then
  apt_install nginx-light
fi

# LaTeX with TikZ, Beamer, Turkish and Russian, and pdftoppm to look at the result.
if [ -n "${CI:-}" ] && ! { has pdftoppm && kpsewhich beamer.cls turkish.ldf russianb.ldf >/dev/null 2>&1; }; then
  apt_install --no-install-recommends texlive-latex-base texlive-latex-recommended texlive-pictures poppler-utils \
    texlive-lang-european texlive-lang-cyrillic fonts-lmodern fonts-dejavu-core
fi

if [ -n "${CI:-}" ] && ! has ip; then
  apt_install iproute2
fi

if [ -n "${CI:-}" ] && ! { has firefox-esr && has WebKitWebDriver && has Xvfb; }; then
  apt_install --no-install-recommends firefox-esr webkit2gtk-driver xvfb
fi

# Debian has no geckodriver.
if [ -n "${CI:-}" ] && ! has geckodriver && [ ! -x .venv/geckodriver/bin/geckodriver ]; then
  micromamba create -q -y -p "$PWD/.venv/geckodriver" -c conda-forge geckodriver
fi

# It checks the workflow that publishes the static site.
if [ -n "${CI:-}" ] && ! has actionlint && [ ! -x .venv/actionlint/bin/actionlint ]; then
  micromamba create -q -y -p "$PWD/.venv/actionlint" -c conda-forge actionlint
fi
