// Decides what each sweep over the probes does, and when they are done. It runs here, and not on the
// host, so that the result does not depend on when a readback arrives.
//
//   BOUNCING   repeats the first subset, a bounce a sweep, until more would add little
//   REFINING   adds the other subsets once
//   FOLLOWING  goes round all subsets after a change, until a whole round changes little. While the scene
//              keeps changing and the light hardly does, it may idle for some sweeps.
@compute @workgroup_size(1)
fn pace() {
    let p = &work.progress;
    let changed = (*p).epoch != batch.epoch;
    (*p).epoch = batch.epoch;
    if (*p).restart != batch.restart {
        (*p).restart = batch.restart;
        take_change();
        enter(BOUNCING);
        (*p).subset = 0u;
        (*p).idle = 0u;
        return;
    }
    // A scene that keeps changing would never finish bouncing.
    if changed && ((*p).phase != BOUNCING || (*p).sweeps >= 8u) {
        enter(FOLLOWING);
    }
    if batch.begins == 0u || (*p).phase == RESTING {
        return;
    }
    let measured = atomicLoad(&(*p).changed) != 0u;
    let change = take_change();
    let calm = measured && change < batch.tolerance / 4.0;
    (*p).idle = select(0u, select(max((*p).idle, 1u) - 1u, batch.idle_sweeps, calm), changed && (*p).phase == FOLLOWING);
    if (*p).idle > 0u {
        return;
    }
    (*p).sweeps++;
    switch (*p).phase {
        case BOUNCING: {
            // Bounces shrink geometrically, which says how much is still to come.
            let ratio = min(change / max((*p).last, 1e-9), 0.97);
            (*p).last = change;
            // Refining adds bounces too. Where there is none, this has to finish the job.
            let enough = select(batch.tolerance, batch.tolerance / 4.0, batch.subsets == 1u);
            if ((*p).sweeps >= 3u && change * ratio / (1.0 - ratio) < enough && change < 8.0 * enough) || (*p).sweeps >= MAX_BOUNCES {
                enter(select(REFINING, RESTING, batch.subsets == 1u));
            }
        }
        case REFINING: {
            if (*p).sweeps + 1u >= batch.subsets {
                enter(RESTING);
            }
        }
        default: {
            (*p).last += change;
            // The first sweep was begun before the change.
            if (*p).sweeps > 1u && ((*p).sweeps - 1u) % batch.subsets == 0u {
                if (*p).last < batch.tolerance || (*p).sweeps > MAX_BOUNCES * SUBSETS / 4u {
                    enter(RESTING);
                }
                (*p).last = 0.0;
            }
        }
    }
    if (*p).phase != BOUNCING {
        (*p).subset = ((*p).subset + 1u) % batch.subsets;
    }
}

fn enter(phase: u32) {
    work.progress.phase = phase;
    work.progress.sweeps = 0u;
    work.progress.last = 0.0;
}

// The mean share by which probes changed in the last sweep.
fn take_change() -> f32 {
    return f32(atomicExchange(&work.progress.change, 0u)) / f32(max(atomicExchange(&work.progress.changed, 0u), 1u));
}
