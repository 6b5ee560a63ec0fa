import socket


class _Answer(str):
    address = property(str)
    strings = property(lambda self: [self.encode()])

    def to_text(self):
        return str(self)


class Resolver:
    def __init__(self, *_, **__):
        self.nameservers = []

    def resolve(self, qname, *_, **__):
        return [_Answer(socket.gethostbyname(str(qname)))]

    query = resolve


resolve = query = Resolver().resolve
