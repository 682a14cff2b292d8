//! Searches, and the maps that are not wall mazes.

use hedgerow_core::garden::{Garden, GardenCounter, Hedge};
use hedgerow_core::search::Path;
use hedgerow_core::steps::{Job, Regions, Search, Stepper};
use hedgerow_core::{
    Cell, Graph, Stats, Tiles, count_regions, flood_fill, label_regions, path_to_nearest,
    shortest_path,
};

use crate::{any, drain, keep};

/// A user's map, which may answer anything.
pub struct Unruly;

impl Graph for Unruly {
    fn cost(&self, _: Cell, _: Cell) -> Option<u32> {
        any()
    }

    fn estimate(&self, _: Cell, _: Cell) -> u32 {
        any()
    }

    fn columns(&self) -> u16 {
        any()
    }

    fn rows(&self) -> u16 {
        any()
    }

    fn contains(&self, _: Cell) -> bool {
        any()
    }
}

pub fn all() {
    searches(&Unruly);
    searches(&&Unruly);

    type Words = &'static mut [u32];
    type Held = Stepper<Search, Unruly, Words>;
    let start = |_: &mut _, _: &mut _| any();
    keep(Held::new(Unruly, any(), start).map(Held::into_parts));
    let held = any::<&mut Held>;
    keep(held().restart_job(|_, _, _| any()));
    keep((
        held().restart(start),
        held().step(),
        held().finish(),
        held().parts(),
        held().map(),
    ));

    keep((
        Tiles::<&mut [u8]>::new(any(), any()),
        Tiles::<&[u8]>::from_bytes(any(), any()),
    ));
    let mut tiles: Tiles<&mut [u8]> = any();
    keep((tiles.set_blocked(any(), any()), tiles.grid()));
    searches(&tiles);

    keep(Garden::<&mut [u8]>::new(any(), any()));
    let mut garden: Garden<&mut [u8]> = any();
    keep((
        garden.set_hedge(any(), any()),
        garden.grid(),
        garden.hedge(any()),
    ));
    keep((garden.half(any(), any()), garden.corners(any())));
    searches(&garden);

    keep(GardenCounter::<&mut [u32]>::new(any(), any()));
    let mut counter: GardenCounter<&mut [u32]> = any();
    counter.push_row(any::<&[Hedge]>().iter().copied());
    keep(counter.finish());
}

pub fn searches<G: Graph>(graph: &G) {
    let cells = || any::<&[Cell]>().iter().copied();
    let walk = |path: Option<Path<'_, G>>| {
        keep(path.as_ref().map(Path::moves));
        drain(path.into_iter().flatten());
    };
    keep((graph.columns(), graph.rows(), graph.contains(any())));
    graph.neighbours(any(), keep);
    drain(graph.cells());

    keep(shortest_path(graph, any(), any(), any()).map(walk));
    keep(path_to_nearest(graph, any(), cells(), any()).map(walk));
    keep(Search::new(graph, cells(), any()));
    let search: &mut Search = any();
    keep(search.step(graph, any()));
    keep(search.has_reached(graph, any(), any()));
    walk(search.path_from(graph, any(), any()));

    if let Ok(region) = flood_fill(graph, any(), any()) {
        keep((region.size(), region.contains(any())));
        drain(region.cells());
    }
    let label = |cell, region| keep((cell, region));
    keep((
        count_regions(graph, any()),
        label_regions(graph, any(), label),
    ));
    keep((Regions::new(graph, any()), Stats::of(graph, any())));
    let regions: &mut Regions = any();
    keep((regions.step(graph, any()), regions.count()));
}
