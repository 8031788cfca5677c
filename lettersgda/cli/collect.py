"""Write one HTML page that collects letters on any phone, for a course's site. It needs no Python and no server."""

import argparse

from lettersgda.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--letters", default="ABC", help="as in ABC, A-Z or Ch,Sz; default: %(default)s")
    parser.add_argument("--each", type=int, default=10, help="drawings of each letter; default: %(default)s")
    parser.add_argument("--title", default="Draw some letters", help="the page's heading")
    options.add_output_options(parser, "collect.html")


def run(arguments: argparse.Namespace) -> None:
    from lettersgda.base.atomic import replace_file
    from lettersgda.base.wording import listed
    from lettersgda.classroom.asking import letters_to_ask
    from lettersgda.classroom.collecting_page import page_html

    output, letters = options.chosen_output(arguments), letters_to_ask(arguments.letters, arguments.each)
    replace_file(output, [page_html(letters, arguments.each, arguments.title).encode()])
    print(f"Wrote {output}, which asks for {arguments.each} each of {listed(letters)}.")
