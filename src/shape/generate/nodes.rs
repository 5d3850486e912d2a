//! Random trees in level order, random lists and adjacency lists.

use fastrand::Rng;
use serde_json::Value;

use super::graph::random_edges;
use super::{Family, Generator};
use crate::shape::bound::Steps;
use crate::shape::graph;
use crate::shape::kind::{Graph, Nodes, Tree, items};
use crate::shape::scope::Scope;
use crate::shape::tree::{self, Branching, Node};

/// A graph of more nodes than this is always sparse.
const MOST_DENSE_NODES: usize = 200;

#[derive(Clone, Copy)]
enum BinaryForm {
    LeftPath,
    RightPath,
    Zigzag,
    /// A path that turns at random, with a twig here and there.
    Deep,
    Balanced,
    Random,
}

#[derive(Clone, Copy)]
enum NaryForm {
    Path,
    Star,
    Deep,
    Bushy,
    Random,
}

impl Generator<'_> {
    pub(super) fn nodes(
        &mut self,
        nodes: &Nodes,
        counts: Steps,
        scope: &Scope,
        budget: usize,
    ) -> Option<Value> {
        match nodes {
            Nodes::Tree(tree) => self.tree(tree, scope, counts, budget),
            Nodes::RandomList(list) => {
                let values = self.list(list, scope, counts, budget / 3)?;
                Some(self.with_pointers(items(&values)))
            }
            Nodes::Adjacency(_) => {
                let count = self.length(counts, budget / 5)?;
                Some(self.adjacency(count))
            }
        }
    }

    fn tree(&mut self, tree: &Tree, scope: &Scope, counts: Steps, budget: usize) -> Option<Value> {
        let values = self.list(&tree.values, scope, counts, budget)?;
        let count = tree.round_down(items(&values).len());
        let values = &items(&values)[..count];
        if tree.complete {
            let mut complete = Value::from(values);
            tree.sort(&mut complete);
            return Some(complete);
        }
        let nodes = match tree.branching {
            Branching::Binary if tree.full && count > 0 => {
                with_leaves(&self.binary(count / 2, tree.max_depth - 1)?)
            }
            Branching::Binary => self.binary(count, tree.max_depth)?,
            Branching::Nary => self.nary(count, tree.max_depth)?,
        };
        Some(tree.branching.write(&nodes, values))
    }

    fn binary(&mut self, count: usize, levels: usize) -> Option<Vec<Node>> {
        use BinaryForm::*;
        let forms = [LeftPath, RightPath, Zigzag, Deep, Balanced, Random, Random, Random];
        let form = match self.tree_family() {
            None => self.rng.choice(forms)?,
            Some(Family::Path) => LeftPath,
            Some(Family::Caterpillar) => Deep,
            Some(_) => Random,
        };
        tree::split(count, |size, depth| {
            let below = size - 1;
            let room = tree::capacity(levels - depth - 1);
            Some(form.left_size(below, depth, self.rng).min(room).max(below.saturating_sub(room)))
        })
    }

    fn nary(&mut self, count: usize, levels: usize) -> Option<Vec<Node>> {
        use NaryForm::*;
        let forms = [Path, Star, Deep, Bushy, Random, Random];
        let form = match self.tree_family() {
            None => self.rng.choice(forms)?,
            Some(Family::Path) => Path,
            Some(Family::Star) => Star,
            Some(Family::Caterpillar) => Deep,
            Some(_) => Bushy,
        };
        tree::descend(count, |depth| Some(form.next_depth(depth, self.rng).clamp(1, levels - 1)))
    }

    fn with_pointers(&mut self, values: &[Value]) -> Value {
        let chances = [0.0, 0.5, 0.8, 1.0];
        let chance = if self.varied { chances[self.rng.usize(..chances.len())] } else { 0.8 };
        let mut nodes = Vec::new();
        for value in values {
            let mut pointer = Value::Null;
            if self.rng.f64() < chance {
                pointer = self.rng.usize(..values.len()).into();
            }
            nodes.push(Value::from(vec![value.clone(), pointer]));
        }
        nodes.into()
    }

    fn adjacency(&mut self, nodes: usize) -> Value {
        let fewest = nodes.saturating_sub(1);
        let most = nodes * fewest / 2;
        let sparse = most.min(2 * nodes);
        let count = match self.rng.u8(..8) {
            _ if !self.varied => sparse,
            0..2 => fewest,
            2 if nodes <= MOST_DENSE_NODES => most,
            3 if nodes <= MOST_DENSE_NODES => self.rng.usize(fewest..=most),
            _ => self.rng.usize(fewest..=sparse),
        };
        let edges = random_edges(&Graph::SIMPLE, nodes, count, self.tree_family(), self.rng);
        graph::adjacency_of(nodes, &edges)
    }
}

impl BinaryForm {
    /// How many of the nodes `below` a node go to its left.
    fn left_size(self, below: usize, depth: usize, rng: &mut Rng) -> usize {
        match self {
            Self::LeftPath => below,
            Self::RightPath => 0,
            Self::Zigzag => below * (depth % 2),
            Self::Deep => {
                let twig = below.min(usize::from(rng.u8(..4) == 0));
                if rng.bool() { twig } else { below - twig }
            }
            Self::Balanced => (below + rng.usize(..2)) / 2,
            Self::Random => rng.usize(..=below),
        }
    }
}

impl NaryForm {
    fn next_depth(self, depth: usize, rng: &mut Rng) -> usize {
        match self {
            Self::Path => depth + 1,
            Self::Star => 1,
            Self::Deep => depth + rng.usize(..2),
            Self::Bushy => (depth + 1).saturating_sub(rng.usize(..3)),
            Self::Random => rng.usize(1..=depth + 1),
        }
    }
}

/// Puts a leaf in every free place, which makes a tree full.
fn with_leaves(inner: &[Node]) -> Vec<Node> {
    let mut nodes = vec![Node { index: 0, depth: usize::MAX }];
    for node in inner {
        nodes.push(Node { index: nodes.len(), depth: node.depth });
        nodes.push(Node { index: nodes.len(), depth: usize::MAX });
    }
    nodes
}
