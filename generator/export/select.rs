//! Which pieces go into the checkout: those asked for, and all that they call, unless the checkout has the same code.

use super::index::Index;
use super::piece::{Callees, Piece, assemble};
use super::{Notes, Order, is_inexact};
use crate::diagnostic::Diagnostics;
use crate::model::{GENERIC, Spec, Target};
use crate::render::layout::{INCLUDE_ROOT, base_name, header};
use crate::render::{Layer, Style, Templates, source_path};
use crate::resolve::Resolved;
use crate::upstream::{Guest, Placer, Reading};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

/// An index into the library's targets, or `None` for the generic folder.
pub type Place = Option<usize>;

#[derive(Default)]
pub struct Selection {
    /// Also those that the checkout has, which get no part.
    pub pieces: BTreeMap<Piece, Callees>,
    /// The sources to write in each layer.
    pub parts: BTreeSet<(Piece, Place)>,
    pub forwarders: BTreeSet<(Piece, Place)>,
    /// Why each piece that has a part goes, in the order found.
    pub reasons: indexmap::IndexMap<Piece, String>,
    pub notes: Notes,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// Nobody else has its names.
    Ours,
    /// The checkout's has the same code.
    Same,
    /// The checkout's may differ, so a copy of ours goes under another name.
    Other,
}

struct Selector<'a> {
    resolved: &'a Resolved,
    templates: &'a Templates,
    index: &'a Index<'a>,
    specs_by_name: HashMap<String, Vec<usize>>,
    /// The pieces that are asked for, with every body of theirs.
    whole: BTreeSet<Piece>,
    standings: BTreeMap<Piece, Standing>,
}

pub fn select(
    resolved: &Resolved,
    templates: &Templates,
    index: &Index,
    order: &Order,
) -> Result<Selection, Diagnostics> {
    let library = &resolved.library;
    let mut specs_by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (number, spec) in library.specs.iter().enumerate() {
        spec.function_names().into_iter().for_each(|name| specs_by_name.entry(name).or_default().push(number));
    }
    let mut selector =
        Selector { resolved, templates, index, specs_by_name, whole: BTreeSet::new(), standings: BTreeMap::new() };
    let mut selection = Selection::default();
    let mut pending = VecDeque::new();
    for &spec in &order.request.specs {
        let mut pieces = selector.pieces(spec, true);
        if !order.whole.contains(&spec) {
            pieces.retain(|piece| !piece.function_names(library).is_disjoint(&order.functions));
        }
        for piece in pieces {
            selector.whole.extend(order.request.target.is_none().then(|| piece.clone()));
            for place in selector.places(&piece, order.request.target, &mut selection.notes) {
                selection.reasons.insert(piece.clone(), "asked for".to_owned());
                pending.push_back((piece.clone(), place));
                selection.forwarders.insert((piece.clone(), place));
                if let Some(helper) =
                    resolved.public_bodies(spec, place.map_or(GENERIC, |at| &library.targets[at].name))
                {
                    let helper = Piece::whole(helper, &library.specs[helper]);
                    selection.reasons.insert(helper.clone(), format!("the public {} is another body", piece.name));
                    pending.push_back((helper, place));
                }
            }
        }
    }

    // A piece is followed once for each target, as it may call others there.
    let mut seen = BTreeSet::new();
    while let Some((piece, place)) = pending.pop_front() {
        if !seen.insert((piece.clone(), place)) {
            continue;
        }
        let own = place.and_then(|target| piece.plan(resolved, Some(&library.targets[target])));
        let Some(plan) = own.or(piece.plan(resolved, None)) else { continue };
        selection.parts.insert((piece.clone(), place.filter(|_| own.is_some())));
        pending.extend(own.is_none().then(|| (piece.clone(), None)));
        selection.pieces.entry(piece.clone()).or_default();
        for name in piece.calls(plan) {
            for (callee, standing) in selector.callees(&piece, &name)? {
                selection.pieces.entry(callee.clone()).or_default();
                selection
                    .pieces
                    .entry(piece.clone())
                    .or_default()
                    .entry(name.clone())
                    .or_default()
                    .insert(callee.clone());
                if callee != piece && standing != Standing::Same {
                    let why = if callee.is_copy {
                        "the checkout's may give other results"
                    } else {
                        "the checkout has no other"
                    };
                    selection
                        .reasons
                        .entry(callee.clone())
                        .or_insert_with(|| format!("{} calls it, and {why}", piece.name));
                    pending.push_back((callee, place));
                }
            }
        }
    }
    let Selection { pieces, reasons, notes, .. } = &mut selection;
    let bodiless = reasons.keys().filter(|piece| !pieces.contains_key(piece));
    notes
        .extend(bodiless.map(|piece| format!("{} is left out: it has no body for the checkout's targets", piece.name)));
    reasons.retain(|piece, _| pieces.contains_key(piece));
    Ok(selection)
}

impl Selector<'_> {
    fn spec(&self, piece: &Piece) -> Spec {
        Spec { name: piece.name.clone(), ..self.resolved.library.specs[piece.spec].clone() }
    }

    /// A family comes apart where the checkout has it apart, and where only some of it is called.
    fn pieces(&self, number: usize, is_asked_for: bool) -> Vec<Piece> {
        let spec = &self.resolved.library.specs[number];
        let (whole, apart) = (Piece::whole(number, spec), Piece::split(number, spec));
        let names = spec.function_names();
        let is_apart = |layer| {
            let ours = source_path(layer, GENERIC, spec);
            names
                .iter()
                .flat_map(|name| self.index.definers(layer, name))
                .any(|path| base_name(path) != base_name(&ours))
        };
        let is_there = self.index.namesakes(Layer::Clc, &source_path(Layer::Clc, GENERIC, spec)).next().is_some();
        let is_loose =
            !is_asked_for && !is_there && !self.whole.contains(&whole) && !spec.functions[0].member.0.is_empty();
        // Text that is copied as it is may call any of the spec's functions, and a name that two specs share can name no file.
        let is_bound = spec.exports.is_some()
            || self.resolved.library.public_bodies(number).is_some()
            || names.iter().any(|name| self.specs_by_name[name].len() > 1)
            || apart.iter().any(|piece| {
                piece.name != spec.name && self.resolved.library.specs.iter().any(|other| other.name == piece.name)
            });
        let has_one_name = apart.len() == 1 && apart[0].name == spec.name;
        if !is_bound && !has_one_name && (is_loose || Layer::ALL.into_iter().any(is_apart)) {
            apart
        } else {
            vec![whole]
        }
    }

    /// Where a piece that is asked for is wanted.
    fn places(&self, piece: &Piece, wanted: Option<&str>, notes: &mut Notes) -> Vec<Place> {
        let targets = &self.resolved.library.targets;
        let is_present = |target: &Target| self.index.checkout.folder(Layer::Clc, Some(target)).is_some();
        let has_own = |target: &Target| piece.plan(self.resolved, Some(target)).is_some();
        match wanted {
            Some(GENERIC) => vec![None],
            Some(name) => {
                let place = targets.iter().position(|target| target.name == name && has_own(target));
                // An override of a builtin that is new to the checkout needs the generic files too.
                let is_new = place.is_some() && self.theirs(piece).is_empty() && !self.is_declared(piece);
                place.into_iter().map(Some).chain(is_new.then_some(None)).collect()
            }
            None => {
                let absent = targets.iter().filter(|target| has_own(target) && !is_present(target));
                notes.extend(
                    absent.map(|target| format!("the checkout has no {} target; its bodies stay here", target.name)),
                );
                let spec = &self.resolved.library.specs[piece.spec];
                let present =
                    (0..targets.len()).filter(|&at| is_present(&targets[at]) && spec.exists_on(&targets[at].name));
                [None].into_iter().chain(present.map(Some)).collect()
            }
        }
    }

    /// The pieces that `caller` means by `name`.
    fn callees(&mut self, caller: &Piece, name: &str) -> Result<Vec<(Piece, Standing)>, Diagnostics> {
        let library = &self.resolved.library;
        let specs = self.specs_by_name.get(name).cloned().unwrap_or_default();
        if specs == [caller.spec] && caller.function_names(library).contains(name) {
            return Ok(vec![(caller.clone(), Standing::Ours)]);
        }
        let pieces = specs.into_iter().flat_map(|spec| self.pieces(spec, false));
        let pieces = Vec::from_iter(pieces.filter(|piece| piece.function_names(library).contains(name)));
        let standings = pieces.iter().map(|piece| self.standing(piece)).collect::<Result<Vec<_>, _>>()?;
        // One call has one spelling.
        Ok(match standings.contains(&Standing::Other) {
            true => pieces.iter().map(|piece| (piece.copy(), Standing::Other)).collect(),
            false => pieces.into_iter().zip(standings).collect(),
        })
    }

    fn standing(&mut self, piece: &Piece) -> Result<Standing, Diagnostics> {
        if let Some(&known) = self.standings.get(piece) {
            return Ok(known);
        }
        let (checkout, theirs) = (self.index.checkout, self.theirs(piece));
        let places = [None].into_iter().chain(self.resolved.library.targets.iter().map(Some));
        let written = places.filter(|&target| piece.plan(self.resolved, target).is_some());
        let folders = Vec::from_iter(written.filter_map(|target| checkout.folder(Layer::Clc, target)));
        let is_ours = |path: &&str| {
            let is_replaced =
                checkout.folder_holding(path).is_some_and(|folder| folders.iter().any(|ours| ours == folder));
            is_replaced && (self.whole.contains(piece) || !checkout.is_hand_written(path))
        };
        let standing = match () {
            _ if theirs.iter().all(is_ours)
                && (!theirs.is_empty() || self.whole.contains(piece) || !self.is_declared(piece)) =>
            {
                Standing::Ours
            }
            _ if self.has_same_code(piece, &theirs)? => Standing::Same,
            _ => Standing::Other,
        };
        self.standings.insert(piece.clone(), standing);
        Ok(standing)
    }

    /// The checkout's sources that define the piece's functions, or would replace its source.
    fn theirs(&self, piece: &Piece) -> BTreeSet<&str> {
        let names = piece.function_names(&self.resolved.library);
        let definers = names.iter().flat_map(|name| self.index.definers(Layer::Clc, name));
        definers.chain(self.index.namesakes(Layer::Clc, &source_path(Layer::Clc, GENERIC, &self.spec(piece)))).collect()
    }

    fn is_declared(&self, piece: &Piece) -> bool {
        self.index.checkout.is_hand_written(&format!("{INCLUDE_ROOT}{}", header(&self.spec(piece))))
            || piece.function_names(&self.resolved.library).iter().any(|name| self.index.declares(name))
    }

    /// Whether the checkout has one source for the piece, and that is our generic one but for its layout.
    fn has_same_code(&self, piece: &Piece, theirs: &BTreeSet<&str>) -> Result<bool, Diagnostics> {
        let (checkout, spec) = (self.index.checkout, self.spec(piece));
        let (source, names) = (source_path(Layer::Clc, GENERIC, &spec), piece.function_names(&self.resolved.library));
        let is_leaf = |plan| piece.calls(plan).is_subset(&names) && !piece.definitions(plan).any(is_inexact);
        let has_header = checkout.text(&format!("{INCLUDE_ROOT}{}", header(&spec))).is_some();
        if !(has_header && theirs.iter().eq([&source]) && piece.plan(self.resolved, None).is_some_and(is_leaf)) {
            return Ok(false);
        }
        let alone = assemble(self.resolved, &[(piece.clone(), Callees::new())].into());
        let guest = Guest::new(&alone, self.templates, Style::Readable, checkout, |_, _| Vec::new())?;
        let mut placer = Placer::new(&guest, checkout);
        placer.source(&source, &spec, (Layer::Clc, None))?;
        let with_ours = checkout.with(placer.placed.files.iter().map(|(path, file)| (path, &file.text)));
        Ok(Reading::code(checkout, &source).is_ok_and(|code| Reading::code(&with_ours, &source) == Ok(code)))
    }
}
