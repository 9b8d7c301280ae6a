package feature

// Callback numbers a question that the game puts to a set. 0 asks for sprites.
type Callback uint16

// The callbacks of vehicles.
const (
	Trigger       Callback = 0x01
	VisualEffect  Callback = 0x10
	Shortening    Callback = 0x11
	LoadAmount    Callback = 0x12
	RefitCapacity Callback = 0x15
	Articulation  Callback = 0x16
	SubtypeText   Callback = 0x19
	CanAttach     Callback = 0x1D
	PurchaseText  Callback = 0x23
	Recolour      Callback = 0x2D
	CanStart      Callback = 0x31
	Every32Days   Callback = 0x32
	Sound         Callback = 0x33
	PropertyValue Callback = 0x36
	RefitCost     Callback = 0x15E
	SpawnEffect   Callback = 0x160
	Name          Callback = 0x161
	BuildChance   Callback = 0x162
	CanRefit      Callback = 0x163
)

// CallbackInfo is the row for a Callback.
type CallbackInfo struct {
	// Name is NML's.
	Name string
	// Mask is the bit that a type must have set in its callback mask to be asked, or 0 if all are.
	Mask uint16
	// Since is the major version of the game that brought it, or 0.
	Since uint8
	// SeesNeighbours is set if [VarNeighbour] is available. It is kept from the
	// callbacks that shape a consist, whose answers could otherwise depend on each other.
	SeesNeighbours bool
}

var callbacks = [...]CallbackInfo{
	0:             {Name: "graphics", SeesNeighbours: true},
	Trigger:       {Name: "random_trigger", SeesNeighbours: true},
	VisualEffect:  {Name: "visual_effect", Mask: 1 << 0},
	Shortening:    {Name: "length", Mask: 1 << 1},
	LoadAmount:    {Name: "loading_speed", Mask: 1 << 2},
	RefitCapacity: {Name: "cargo_capacity", Mask: 1 << 3},
	Articulation:  {Name: "articulated_part", Mask: 1 << 4},
	SubtypeText:   {Name: "cargo_subtype_text", Mask: 1 << 5},
	CanAttach:     {Name: "can_attach_wagon", SeesNeighbours: true},
	PurchaseText:  {Name: "additional_text"},
	Recolour:      {Name: "colour_mapping", Mask: 1 << 6, SeesNeighbours: true},
	CanStart:      {Name: "start_stop", SeesNeighbours: true},
	Every32Days:   {Name: "every_32_days", SeesNeighbours: true},
	Sound:         {Name: "sound_effect", Mask: 1 << 7},
	PropertyValue: {Name: "property"},
	RefitCost:     {Name: "refit_cost"},
	SpawnEffect:   {Name: "create_effect", SeesNeighbours: true},
	Name:          {Name: "name", Mask: 1 << 8, Since: 14},
	BuildChance:   {Name: "build_probability", Since: 14},
	CanRefit:      {Name: "refit", Mask: 1 << 9, Since: 15},
}

// Describe returns the Callback's row, which is empty if there is no such callback.
func (c Callback) Describe() CallbackInfo {
	if int(c) >= len(callbacks) {
		return CallbackInfo{}
	}
	return callbacks[c]
}
