package limits

// Fleets.
var (
	// SuppliedVariables is above the number of variables and parameters that a set can tell apart with a byte.
	SuppliedVariables = Limit{1024, "variables supplied for a vehicle"}
	// SavedFleetBytes is enough for over ten million vehicles.
	SavedFleetBytes = Limit{1 << 30, "bytes in a saved fleet"}
)
