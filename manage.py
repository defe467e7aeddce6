#!/usr/bin/env python
from hosting.cli import main

if __name__ == "__main__":
    main()
