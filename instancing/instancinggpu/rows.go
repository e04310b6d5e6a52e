package instancinggpu

import (
	"fmt"

	"github.com/sconce3d/sconce/gpu/camera"
	"github.com/sconce3d/sconce/instancing"
)

// viewRecord mirrors View in cull.wgsl.
type viewRecord struct {
	planes  camera.Frustum
	gauge   gaugeRecord
	layers  uint32
	row     uint32
	sharers uint32
	_       uint32
}

// rows gives each view a row: a set of marks, and a draw for each batch. A view has a row to itself
// unless that would pass the budget. Then neighbours with the same key share one, which holds what
// any of them sees, and the rasteriser clips the rest.
type rows struct {
	count     int
	ofView    []uint32
	records   []viewRecord // the first view of each row, and then the others
	followers []viewRecord
	filling   map[rowKey]uint32 // the latest row for each key
}

// rowKey is what the views of a row must agree in.
type rowKey struct {
	layers uint32
	gauge  instancing.Gauge
}

func keyOf(view *instancing.View, gauged bool) rowKey {
	if gauged {
		return rowKey{view.Layers, view.Gauge}
	}
	return rowKey{layers: view.Layers}
}

var everywhere = camera.Frustum{{3: 1}, {3: 1}, {3: 1}, {3: 1}, {3: 1}, {3: 1}}

func (r *rows) assign(views []instancing.View, most int, bypass, gauged bool) error {
	r.ofView, r.records, r.followers = r.ofView[:0], r.records[:0], r.followers[:0]
	share, err := r.viewsPerRow(views, most, gauged)
	if err != nil && gauged {
		// Views with different levels cannot share, so all take the finest.
		gauged = false
		share, err = r.viewsPerRow(views, most, gauged)
	}
	if err != nil {
		return err
	}
	if bypass {
		share = len(views)
	}
	clear(r.filling)
	for i := range views {
		key := keyOf(&views[i], gauged)
		record := viewRecord{planes: views[i].Frustum, gauge: newGaugeRecord(key.gauge), layers: key.layers, row: uint32(len(r.records))}
		if bypass {
			record.planes = everywhere
		}
		if row, found := r.filling[key]; found && int(r.records[row].sharers) < share {
			record.row = row
			if !bypass {
				r.followers = append(r.followers, record)
			}
		} else {
			r.records = append(r.records, record)
			if share > 1 {
				r.filling[key] = record.row
			}
		}
		r.records[record.row].sharers++
		r.ofView = append(r.ofView, record.row)
	}
	r.count = len(r.records)
	r.records = append(r.records, r.followers...)
	return nil
}

func (r *rows) viewsPerRow(views []instancing.View, most int, gauged bool) (int, error) {
	if len(views) <= most {
		return 1, nil
	}
	clear(r.filling)
	for i := range views {
		r.filling[keyOf(&views[i], gauged)] = 0
	}
	masks := len(r.filling)
	if masks > most {
		return 0, fmt.Errorf("%w: the views have %d different layer masks, and with this scene a list holds %d: use more lists",
			instancing.ErrTooLarge, masks, most)
	}
	// Each mask's first view opens a row; the other views must open no more than are left.
	return (len(views)-masks)/(most-masks+1) + 1, nil
}
