"""The dyad command."""

from _dyad_program import main

if __name__ == "__main__":
    main()
