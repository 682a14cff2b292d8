//! The plainest possible answers, to check the core's against.

use std::collections::{BTreeMap, VecDeque};

use hedgerow_core::{Cell, Graph};

pub fn neighbours(graph: &impl Graph, cell: Cell) -> Vec<Cell> {
    let mut found = Vec::new();
    graph.neighbours(cell, |next| found.push(next));
    found
}

pub fn distances(graph: &impl Graph, sources: &[Cell]) -> BTreeMap<Cell, u32> {
    let mut queue: VecDeque<Cell> = sources
        .iter()
        .copied()
        .filter(|&cell| graph.contains(cell))
        .collect();
    let mut distances: BTreeMap<Cell, u32> = queue.iter().map(|&cell| (cell, 0)).collect();
    while let Some(cell) = queue.pop_front() {
        let farther = distances[&cell] + 1;
        for next in neighbours(graph, cell) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                farther
            });
        }
    }
    distances
}

/// The shortest path that takes the earliest neighbour wherever it has a choice.
pub fn path(graph: &impl Graph, start: Cell, goals: &[Cell]) -> Option<Vec<Cell>> {
    let distances = distances(graph, goals);
    let mut path = vec![start];
    for left in (0..*distances.get(&start)?).rev() {
        let here = path[path.len() - 1];
        path.extend(
            neighbours(graph, here)
                .into_iter()
                .find(|next| distances[next] == left),
        );
    }
    Some(path)
}

/// Each cell's region, numbered in reading order.
pub fn regions(graph: &impl Graph) -> BTreeMap<Cell, u32> {
    let (mut regions, mut count) = (BTreeMap::new(), 0);
    for cell in graph.cells() {
        if !regions.contains_key(&cell) {
            regions.extend(
                distances(graph, &[cell])
                    .into_keys()
                    .map(|cell| (cell, count)),
            );
            count += 1;
        }
    }
    regions
}

pub fn is_spanning_tree(graph: &impl Graph) -> bool {
    let cells: Vec<Cell> = graph.cells().collect();
    let exits: usize = cells
        .iter()
        .map(|&cell| neighbours(graph, cell).len())
        .sum();
    exits == 2 * (cells.len() - 1) && distances(graph, &cells[..1]).into_keys().eq(cells)
}
