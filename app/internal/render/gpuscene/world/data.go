package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sconce3d/sconce/app/asset"
	"github.com/sconce3d/sconce/app/internal/render/command"
	"github.com/sconce3d/sconce/instancing"
)

// Data is the tint and the numbers of one copy of an object. They are finite.
type Data struct{ Tint, Values mgl32.Vec4 }

// NoData is that of an object which has been given none.
var NoData = Data{Tint: mgl32.Vec4{1, 1, 1, 1}}

// stored is data on the GPU, which all of a copy's instances share.
type stored struct {
	Data
	id instancing.ValuesID
}

// largestData leaves products of a tint and a light finite.
const largestData = 1e18

func dataOf(from *command.InstanceData, index int) Data {
	d, own := Data{command.OrWhite(from.Tint), from.Values}, NoData
	if index < len(from.CopyTints) {
		own.Tint = command.OrWhite(from.CopyTints[index])
	}
	if index < len(from.CopyValues) {
		own.Values = from.CopyValues[index]
	}
	for i := range 4 {
		d.Tint[i], d.Values[i] = within(d.Tint[i]*own.Tint[i], 0, largestData), within(d.Values[i]+own.Values[i], -largestData, largestData)
	}
	d.Tint[3] = min(d.Tint[3], 1)
	return d
}

// within takes what is not a number as 0.
func within(v, least, most float32) float32 {
	if v != v {
		return 0
	}
	return mgl32.Clamp(v, least, most)
}

// InitData gives an object that has just been added its tints and numbers.
func (w *World) InitData(o *Object, data *command.InstanceData) error {
	return w.setData(o, data, false)
}

// SetData changes them. It comes after any Update that changes the number of copies.
func (w *World) SetData(o *Object, data *command.InstanceData) error { return w.setData(o, data, true) }

func (w *World) setData(o *Object, data *command.InstanceData, restless bool) error {
	count := 0
	if data.PerCopy() {
		count = len(o.copies)
	} else if dataOf(data, 0) != NoData {
		count = 1
	}
	relink := count != len(o.data)
	changed, faded, err := w.storeData(o, data, count)
	for i := 0; i < len(o.pieces) && (changed || relink); i++ {
		p := &o.pieces[i]
		if !p.shown {
			continue
		}
		fades := faded && p.source.Material.AlphaMode != asset.Opaque
		if w.noteData(p); relink || fades {
			w.relink(p)
		}
		if restless && (fades || p.variant.Shaped()) {
			w.reshadow(p)
		}
		p.restless = p.restless || restless
		w.tell(p)
	}
	return err
}

// storeData brings an object's list to a length. It reports whether any copy has other data, and another alpha.
func (w *World) storeData(o *Object, data *command.InstanceData, count int) (changed, faded bool, err error) {
	before := NoData // what a copy had that is new in the list
	if len(o.data) == 1 {
		before = o.data[0].Data
	}
	for _, gone := range o.data[min(count, len(o.data)):] {
		must(w.instances.RemoveValues(gone.id))
		faded = faded || count < 2 && gone.Tint[3] != dataOf(data, 0).Tint[3]
	}
	o.data = o.data[:min(count, len(o.data))]
	for i := range count {
		now := dataOf(data, i)
		values := instancing.Values{now.Tint, now.Values}
		if i == len(o.data) {
			id, err := w.instances.AddValues(values)
			if err != nil {
				return changed, faded, err
			}
			o.data, faded = append(o.data, stored{now, id}), faded || now.Tint[3] != before.Tint[3]
		} else if was := &o.data[i]; was.Data != now {
			must(w.instances.SetValues(was.id, values))
			was.Data, changed, faded = now, true, faded || now.Tint[3] != was.Tint[3]
		}
	}
	return changed, faded, nil
}

// dataAt returns the data of one of a piece's instances.
func (p *piece) dataAt(index int) stored {
	o := p.object
	if len(o.data) == 1 {
		return o.data[0]
	}
	if len(o.data) > 0 {
		if at := index / o.model.placesOf(p.node); at < len(o.data) {
			return o.data[at]
		}
	}
	return stored{Data: NoData}
}

// layersAt returns the layers of one of a piece's instances. One that its tint has faded casts no shadow.
func (p *piece) layersAt(index int) uint32 {
	if m := p.source.Material; m.AlphaMode != asset.Opaque && len(p.object.data) > 0 && m.BaseColor[3]*p.dataAt(index).Tint[3] < m.AlphaCutoff {
		return p.layers
	}
	return p.layers | CasterLayers(p.cast.kind)
}
