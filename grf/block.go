package grf

import "github.com/newgrf-go/newgrf/internal/game"

// Block is a run of sprites that OpenTTD has added to the original game's, which
// keep their numbers, 0 to 4895. Foundations.Sprite(3) names one in any version,
// and Len counts them. A Set draws it from the last set that replaces it, or else
// from [Options.Base].
type Block = game.Block

// The blocks of pictures, with the numbers of their types in an Action 5. The last three need version 15.
const (
	Signals         = game.Signals
	Catenary        = game.Catenary
	Foundations     = game.Foundations
	Canals          = game.Canals
	OneWayArrows    = game.OneWayArrows
	Tramways        = game.Tramways
	Shores          = game.Shores
	SlopedTrack     = game.SlopedTrack
	Airports        = game.Airports
	RoadStops       = game.RoadStops
	Aqueducts       = game.Aqueducts
	Autorail        = game.Autorail
	Interface       = game.Interface
	AirportPreviews = game.AirportPreviews
	TunnelPortals   = game.TunnelPortals
	RoadWaypoints   = game.RoadWaypoints
	Rocks           = game.Rocks
	BridgeDecks     = game.BridgeDecks
)
