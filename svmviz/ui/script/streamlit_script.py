"""The script that Streamlit runs for each visitor.

It has a folder of its own because Streamlit puts that folder on Python's path, where ui/socket.py would hide the
standard library's.
"""

from svmviz.ui.shell import main

if __name__ == "__main__":
    main()
