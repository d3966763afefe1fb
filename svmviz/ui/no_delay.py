"""Makes the server send each reply at once."""

import socket

import psutil


def send_without_delay(port: int) -> None:
    """Turn Nagle's algorithm off for the connections that this process accepts on a port.

    With it on, a small reply that closely follows another waits about 40 ms for the browser's acknowledgement. asyncio
    usually turns it off, but not on the socket that Streamlit makes. A connection inherits the option from that socket.
    """
    for connection in psutil.Process().net_connections("tcp"):
        is_ours = connection.status == psutil.CONN_LISTEN and connection.laddr.port == port
        # Windows does not give the number of the socket, so the delay stays there.
        if is_ours and connection.fd >= 0:
            with socket.fromfd(connection.fd, connection.family, connection.type) as listener:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
