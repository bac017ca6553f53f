from placedict.cli import main

main()
