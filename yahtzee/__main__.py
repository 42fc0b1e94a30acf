from yahtzee.cli import main

main()
