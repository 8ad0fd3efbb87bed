"""``python -m patience_rules``."""

from patience_rules.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
