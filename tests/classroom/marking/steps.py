"""A step for the tests of processes. It is in a file of its own, which a new process imports quickly."""


def step(code):
    yield {"before": True}
    exec(code, {})
    yield {"after": True}
