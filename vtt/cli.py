"""The `paddock` command."""

import argparse
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from vtt.hosting.backups import restore_mark
from vtt.hosting.database import migrate
from vtt.hosting.occupancy import occupying


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    try:
        match sys.argv[1:]:
            case ["-h" | "--help" | "help"]:
                print(overview())
            case ["serve", *options]:
                start_serving(options)
            case [name, *options] if not name.startswith("-"):
                run_command(name, options)
            case options:
                start_serving(options)
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def serve_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="paddock [serve]", description="Host a Paddock tabletop.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on; 0.0.0.0 lets your network join")
    parser.add_argument("--port", type=port_number, default=8000, help="port to listen on (default: 8000)")
    public = parser.add_mutually_exclusive_group()
    public.add_argument(
        "--share",
        nargs="?",
        const="cloudflared",
        choices=("cloudflared", "tailscale"),
        help="let players anywhere join, through a tunnel (default: cloudflared, which needs no account)",
    )
    public.add_argument("--public-url", metavar="URL", help="address players use, behind your own tunnel or proxy")
    parser.add_argument("--version", action="version", version=f"Paddock {version('paddock')}")
    return parser


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a port number from 0 to 65535")
    return int(text)


def overview() -> str:
    django.setup()
    commands = [
        f"  {name.replace('_', '-'):<18}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if app.startswith("vtt.")
    ]
    return "\n".join([serve_options().format_help(), "other commands (paddock COMMAND --help):", *commands])


def start_serving(arguments: list[str]) -> None:
    options = serve_options().parse_args(arguments)
    if options.public_url is not None:
        os.environ["PADDOCK_PUBLIC_URL"] = options.public_url  # Several settings follow from it.
    if options.share:
        if options.host not in ("127.0.0.1", "0.0.0.0"):
            sys.exit("A tunnel reaches Paddock at 127.0.0.1. With --share, leave --host out or make it 0.0.0.0.")
        os.environ["PADDOCK_PUBLIC_URL"] = ""  # The tunnel gives it.

    # Imported here, and before any app: it installs Twisted's reactor, which no other command needs.
    from vtt.hosting.serving import serve

    django.setup()
    with occupying(settings.DATA_DIR):
        settings.BUILD += restore_mark()  # A page drawn before a restore then reloads as it reconnects.
        serve(options.host, options.port, options.share)


def run_command(name: str, arguments: list[str]) -> None:
    django.setup()
    command = name.replace("-", "_")
    if command not in get_commands():
        sys.exit(f'Paddock has no command "{name}". `paddock --help` lists them.')
    if command == "restore" or {"-h", "--help"} & set(arguments):  # What a restore replaces may be beyond opening.
        execute_from_command_line(["paddock", command, *arguments])
        return
    with occupying(settings.DATA_DIR):
        if command != "backup":
            migrate()
        execute_from_command_line(["paddock", command, *arguments])
