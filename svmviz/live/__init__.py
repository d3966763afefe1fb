"""Answers the live plane's messages. It knows no host: not Streamlit, not a socket, not a notebook."""
