package game

// UndefinedText is what the game shows for a string that a set names but has not given.
const UndefinedText = "(undefined string)"
