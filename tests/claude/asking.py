from msgspec import Struct

NO_RETRIES = "[claude]\nretries = 0\n"


class Colour(Struct):
    name: str


def ask(runtime, prompt="Name one.", **changes):
    defaults = {"model": "claude-sonnet-5-6", "system": "Know colours.", "max_tokens": 200}
    return runtime.claude.ask("colour", prompt=prompt, **{**defaults, "result": Colour, **changes})
