package drawing

// Face is a style of the one typeface, Times, which every PDF reader has.
type Face uint8

// The faces.
const (
	Roman Face = iota
	Bold
	Italic
)

// drop is how far a label's baseline lies below its point, as a part of its
// size: half the height of a capital.
const drop = 0.33
