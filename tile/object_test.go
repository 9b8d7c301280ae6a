package tile

func init() {
	testedFeatures = append(testedFeatures, func(d drawer, b *Builder) func() edit {
		first := len(b.Types)
		for range 2 {
			b.Add(d.tileType(&Object{Width: uint8(d.below(3)), Length: uint8(d.below(4)), Views: 2, Flags: ObjectFlags(d.below(1 << 11))}))
		}
		return func() edit {
			id, p := TypeID(first+d.below(2)), d.placement(2)
			return func(m *Map) error {
				_, err := m.BuildObject(id, p)
				return err
			}
		}
	})
}
