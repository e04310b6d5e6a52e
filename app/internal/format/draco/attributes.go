package draco

import (
	"errors"
	"fmt"

	"github.com/sconce3d/sconce/gpu/yield"
)

// coding is how an attribute's values are stored.
type coding uint8

const (
	verbatim   coding = iota
	integer           // as predicted integers
	quantized         // floats, as those
	octahedral        // unit vectors, as two of those
)

// attribute is one while it is decoded. Its Data has each value once, until it is spread over the points.
type attribute struct {
	Attribute
	isPosition bool
	coding     coding
	order      *traversal // nil if each point has a value of its own
	count      int        // of values
	integers   []int32
}

// group is attributes whose values are stored in one order.
type group struct {
	order      traversalKey
	attributes []attribute
}

// attributes decodes all that follows the connectivity.
func (d *decoder) attributes() error {
	groups, err := d.groups()
	if err = d.cause(err); err != nil {
		return fmt.Errorf("attributes: %w", err)
	}
	orders := map[traversalKey]*traversal{}
	for _, g := range groups {
		if d.surface != nil && orders[g.order] == nil {
			if orders[g.order], err = d.traverse(g.order); err != nil {
				return fmt.Errorf("attributes: %w", err)
			}
		}
		// All a group's integers come before what turns any into floats.
		for _, step := range []func(*attribute) error{d.readValues, d.finish} {
			yield.IfDue()
			for i := range g.attributes {
				a := &g.attributes[i]
				if a.order, a.count = orders[g.order], d.points; a.order != nil {
					a.count = len(a.order.corners)
				}
				if err := d.cause(step(a)); err != nil {
					return fmt.Errorf("attribute %d: %w", a.ID, err)
				}
			}
		}
	}
	return nil
}

func (d *decoder) groups() (groups []group, err error) {
	groups = make([]group, d.byte())
	if s := d.surface; s != nil {
		const perVertex, perCorner = 0, 1
		for i := range groups {
			seams, element := int(int8(d.byte())), d.byte()
			groups[i].order = traversalKey{&s.cornerTable, d.byte()}
			switch {
			case element == perCorner && seams >= 0 && seams < len(s.seamed):
				groups[i].order.table = s.seamed[seams]
			case element != perVertex:
				return nil, fmt.Errorf("element type %d with seams %d is unknown", element, seams)
			}
		}
	}
	for i := range groups {
		if groups[i].attributes, err = d.descriptions(); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

// descriptions reads what a group's attributes are.
func (d *decoder) descriptions() ([]attribute, error) {
	const position, leastBytes, attributeBytes = 0, 6, 256
	count := d.count()
	switch {
	case count == 0:
		return nil, errors.New("a group has none")
	case count > len(d.rest)/leastBytes:
		return nil, errShort
	}
	if err := d.reserve(count, attributeBytes); err != nil {
		return nil, err
	}
	attributes := make([]attribute, count)
	for i := range attributes {
		a := &attributes[i]
		a.isPosition = d.byte() == position
		a.Type, a.Components, a.Normalized, a.ID = Type(d.byte()), int(d.byte()), d.byte() != 0, d.varint()
	}
	for i := range attributes {
		a := &attributes[i]
		a.coding = coding(d.byte())
		fits := a.coding == verbatim || a.coding == integer && a.Type != Float32 ||
			a.Type == Float32 && (a.coding == quantized || a.coding == octahedral && a.Components == 3)
		if !fits || a.Components == 0 || a.Type.Size() == 0 {
			return nil, fmt.Errorf("%d components of type %d in coding %d are not supported", a.Components, a.Type, a.coding)
		}
	}
	return attributes, nil
}

func (a *attribute) valueBytes() int { return a.Components * a.Type.Size() }

func (d *decoder) readValues(a *attribute) error {
	if a.coding == verbatim {
		if a.count > len(d.rest)/a.valueBytes() {
			return errShort
		}
		a.Data = d.bytes(a.count * a.valueBytes())
		return nil
	}
	if err := d.readIntegers(a); err != nil {
		return err
	}
	if a.isPosition && d.positions == nil && a.coding != octahedral && a.Components == 3 {
		d.positions = a
	}
	return nil
}
