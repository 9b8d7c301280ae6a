// Package limits holds every bound that this module puts on its input.
//
// They are ours, not the format's: each is far above what published sets need,
// and exists so that a hostile file is refused before it costs much.
// docs/format.md lists them for users.
package limits

import "fmt"

// Limit is the most of something that is accepted.
type Limit struct {
	// Max is the largest amount that passes.
	Max int64
	// Of names what is counted, as in "bytes in a file".
	Of string
}

// Files and archives. The largest 32bpp sets are just under 1 GiB.
var (
	FileBytes      = Limit{2 << 30, "bytes in a GRF file"}
	ActionBytes    = Limit{256 << 20, "bytes of actions in a GRF file"}
	LoadedBytes    = Limit{384 << 20, "bytes of actions and sprite entries in the files loaded together"}
	ArchiveBytes   = Limit{2 << 30, "bytes unpacked from an archive"}
	ArchiveEntries = Limit{100_000, "entries in an archive or folder"}
	ArchiveName    = Limit{4096, "bytes in the name of an archive's entry"}
	ZipIndexBytes  = Limit{32 << 20, "bytes in the index of a zip"}
	ConfigBytes    = Limit{4 << 20, "bytes in a configuration file"}
	SourceBytes    = Limit{1 << 30, "bytes in an NFO or NML file"}
	Files          = Limit{254, "GRF files loaded together"}
)

// Sprites. A vehicle at 4x zoom is a few hundred pixels across.
var (
	Sprites      = Limit{1<<22 - 1, "sprites in a GRF file"}
	SpritePixels = Limit{1 << 24, "pixels in a sprite at 4x zoom"}
	// SpriteBytes bounds a sprite as stored, and each of its images unpacked, which is as far as the game goes.
	SpriteBytes = Limit{1 << 26, "bytes in a sprite"}
	// PicturePixels bounds sheets and other composed pictures.
	PicturePixels = Limit{1 << 27, "pixels in a picture"}
	// ScenePixels counts a sprite each time that it is placed, since a pile makes a small picture but a slow one.
	ScenePixels = Limit{1 << 28, "pixels of sprites in one view"}
	// FilmPixels counts each thing in each frame where it has changed, and the frames that they are put together on.
	// It also bounds the pictures of one tile type on a roster.
	FilmPixels = Limit{1 << 26, "pixels held for a picture to publish"}
	// GIFSide is the format's own bound.
	GIFSide = Limit{1<<16 - 1, "pixels along a side of a GIF"}
	// CellPixels bounds the views that wait in memory to be put on one sheet.
	CellPixels = Limit{1 << 25, "pixels of vehicles on one sheet"}
	// A contact sheet that is too large for one picture continues on others.
	Sheets     = Limit{256, "sheets"}
	SheetBytes = Limit{256 << 20, "bytes of sheets"}
	// AtlasPixels counts each sprite once, at the atlas's zoom.
	AtlasPixels = Limit{1 << 33, "pixels in the sprites of an atlas"}
	// AtlasLookups ends the index of vehicles early. The pages are whole all the same.
	AtlasLookups = Limit{1 << 26, "lookups for an atlas's index of vehicles"}
)

// Loading.
var (
	// LoadSteps counts actions run again because a skip jumped backwards.
	LoadSteps    = Limit{1 << 22, "repeated actions while loading a GRF file"}
	VehicleTypes = Limit{64_000, "vehicle types"}
	// Overrides multiply: an Action 3 gives each of its cargoes to each of its vehicles behind each engine.
	Overrides = Limit{1 << 21, "CargoOverrides"}
)

// Texts. Strings include each other, and what is past these is left out.
var (
	NameBytes = Limit{1 << 10, "bytes of strings included in a name"}
	TextBytes = Limit{16 << 10, "bytes of strings in a text with values"}
)

// Lookups.
var (
	// LookupSteps counts the terms that the longest way through a CargoSet
	// evaluates. Procedures can double it at every level.
	LookupSteps = Limit{1 << 16, "steps in one lookup"}
	// Depth counts CargoSets nested in one another.
	Depth = Limit{4096, "nested CargoSets"}
	// These three refuse no set: past one of them, the plain walk serves.
	CompileSteps  = Limit{1 << 19, "steps to compile one program"}
	ProgramBytes  = Limit{256 << 10, "bytes in one program"}
	CompiledBytes = Limit{256 << 20, "bytes of programs for one catalog"}
	// ArticulatedParts is the game's own bound: it stops asking after this many.
	ArticulatedParts = Limit{99, "articulated parts"}
	// VariantDepth refuses no set: a deeper variant is listed as a model of its own.
	VariantDepth    = Limit{100, "variants nested in one another"}
	ConsistVehicles = Limit{4096, "vehicles in a consist"}
)

// One request to the viewer.
var (
	ViewerAddress  = Limit{16 << 10, "bytes in the viewer's address"}
	ViewerVehicles = Limit{128, "vehicles in the viewer's consist"}
	ViewerPixels   = Limit{1 << 24, "pixels in the viewer's pictures"}
)

// Check returns an [*Error] if n is past the limit.
func (l Limit) Check(n int64) error {
	if n > l.Max {
		return &Error{l}
	}
	return nil
}

// Error reports input that is past a limit.
type Error struct{ Limit Limit }

func (e *Error) Error() string {
	return fmt.Sprintf("past the limit of %d %s", e.Limit.Max, e.Limit.Of)
}
