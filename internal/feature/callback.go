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

// The bits of a type's callback mask, in order.
const (
	MaskVisualEffect = 1 << iota
	MaskShortening
	MaskLoadAmount
	MaskRefitCapacity
	MaskArticulation
	MaskSubtypeText
	MaskRecolour
	MaskSound
	MaskName
	MaskCanRefit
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
	VisualEffect:  {Name: "visual_effect", Mask: MaskVisualEffect},
	Shortening:    {Name: "length", Mask: MaskShortening},
	LoadAmount:    {Name: "loading_speed", Mask: MaskLoadAmount},
	RefitCapacity: {Name: "cargo_capacity", Mask: MaskRefitCapacity},
	Articulation:  {Name: "articulated_part", Mask: MaskArticulation},
	SubtypeText:   {Name: "cargo_subtype_text", Mask: MaskSubtypeText},
	CanAttach:     {Name: "can_attach_wagon", SeesNeighbours: true},
	PurchaseText:  {Name: "additional_text"},
	Recolour:      {Name: "colour_mapping", Mask: MaskRecolour, SeesNeighbours: true},
	CanStart:      {Name: "start_stop", SeesNeighbours: true},
	Every32Days:   {Name: "every_32_days", SeesNeighbours: true},
	Sound:         {Name: "sound_effect", Mask: MaskSound},
	PropertyValue: {Name: "property"},
	RefitCost:     {Name: "refit_cost"},
	SpawnEffect:   {Name: "create_effect", SeesNeighbours: true},
	Name:          {Name: "name", Mask: MaskName, Since: 14},
	BuildChance:   {Name: "build_probability", Since: 14},
	CanRefit:      {Name: "refit", Mask: MaskCanRefit, Since: 15},
}

// Describe returns the Callback's row, which is empty if there is no such callback.
func (c Callback) Describe() CallbackInfo {
	if int(c) >= len(callbacks) {
		return CallbackInfo{}
	}
	return callbacks[c]
}
