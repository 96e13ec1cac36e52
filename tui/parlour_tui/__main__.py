"""`python -m parlour_tui` is the `parlour` command."""

from parlour_tui.cli.main import main

main(prog_name="parlour")
