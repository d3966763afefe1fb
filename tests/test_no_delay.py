import socket

from svmviz.ui.no_delay import send_without_delay


def sends_at_once(listener):
    with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
        return bool(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))


def test_connections_on_the_servers_port_send_at_once_and_others_are_left_alone():
    with socket.create_server(("127.0.0.1", 0)) as ours, socket.create_server(("127.0.0.1", 0)) as other:
        assert not sends_at_once(ours)
        send_without_delay(ours.getsockname()[1])
        assert sends_at_once(ours)
        assert not sends_at_once(other)
