import socket

from cooccur.runners.minicluster import setup


def test_no_daemon_that_asks_for_any_port_can_be_given_a_chosen_one():
    ports = setup.free_ports(200)
    assert len(set(ports)) == 200
    assert max(ports) < 32_768  # where Linux's own choices start; macOS's start higher


def test_a_port_in_use_is_passed_over(monkeypatch):
    busy, free = setup.free_ports(2)
    monkeypatch.setattr(setup, "PORTS", [busy, free])
    with socket.create_server(("127.0.0.1", busy)):
        assert setup.free_ports(2) == [free]
