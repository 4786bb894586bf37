// Package table is the game table's behaviour: what is played, what is stored and what
// the buttons do.
//
// The table is in one mode at a time: the lobby, a lesson, the sensor test or a game. One
// dialog may be open on top of the mode. It owns the buttons, and answers with a command.
// That is all the precedence there is.
//
//   - A set-up is a position to be laid out on a mat.
//   - A pending game is a set-up that stands, with a referee that waits for a move. That move
//     begins it or, if it is a parked game, continues it.
//   - The shelf holds the games that wait to be continued. Each of them is one more set-up.
//   - To park a game is to move it from the table to the shelf.
//   - A request is a phone's choices, which somebody at the table must accept.
//   - To vouch is to hold ok: the pieces are right, and a sensor is not.
//
// A Table has no goroutines and no I/O. It is given each scan's report with the time, so
// a trace replays the same every time. Each step returns what happened, and the caller
// saves that before it shows it.
package table
