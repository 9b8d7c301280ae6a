package about

// Graphics is a sort of thing, other than vehicles, that a set draws.
type Graphics struct {
	// Sprite is the number in the file of the first action about it.
	Sprite int
	// Of is a plural noun, such as "stations" or "rail types".
	Of string
}
