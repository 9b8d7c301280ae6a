package text

// Rank says how well a language suits a reader of British English, the game's
// default. A higher Rank is better.
type Rank uint8

// The ranks, worst first.
const (
	Foreign Rank = iota
	American
	Unspecified
	British
)

// RankOf ranks a language ID, as GRF version 7 and later number them.
func RankOf(language uint8) Rank {
	switch language {
	case 0x00:
		return American
	case 0x01:
		return British
	case 0x7F:
		return Unspecified
	}
	return Foreign
}

// RankIn ranks a language field in a file of the given GRF version.
// Before version 7 the field is a set of languages, one bit for each.
func RankIn(version, language uint8) Rank {
	const americanOrBritish = 0x03
	switch {
	case version >= 7:
		return RankOf(language)
	case language&americanOrBritish != 0:
		return British
	}
	return Foreign
}

// Choice keeps the best translation of one text. Decoding waits until it is
// known, since sets carry dozens. The zero value holds none.
type Choice struct {
	Raw  []byte
	Rank Rank
}

// Offer keeps raw unless a better translation is already held.
// A foreign one is never kept: the game's GetGRFStringFromGRFText does not fall back on those.
func (c *Choice) Offer(rank Rank, raw []byte) {
	if rank != Foreign && rank >= c.Rank {
		*c = Choice{raw, rank}
	}
}
