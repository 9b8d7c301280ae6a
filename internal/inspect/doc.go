// Package inspect answers a set author's questions about a vehicle: why it
// shows a sprite ([Explain]), and which looks it has at all ([Survey]).
//
// Its sub-packages go further: check finds a set's faults, and diff what has
// changed between two versions. Package choose names vehicles and their states
// in a person's words, and every state that these packages offer is one of its.
//
// Nothing here changes a Catalog. Results depend only on the input, never on
// the machine or the time that a search takes.
package inspect
