//! The signatures and gentypes that give exactly the overloads of a source.

use crate::language::name::Name;
use crate::language::signature::{Signature, Type};
use crate::language::types::{AddressSpace, Gentype, Gentypes, WIDTHS};
use crate::language::word::{Base, TypeWord};
use crate::upstream::Function;
use std::collections::BTreeSet;

const MAX_SIGNATURES: usize = 4;
/// The search for the words takes time that grows fivefold with each.
const MAX_PARAMETERS: usize = 5;

#[derive(Clone)]
pub struct Family {
    /// One that only makes parameters scalar follows the one that it does that to.
    pub signatures: Vec<Signature>,
    /// `None` if nothing is generic.
    pub gentypes: Option<Gentypes>,
    /// Empty unless a pointer takes several.
    pub spaces: BTreeSet<AddressSpace>,
}

/// One function, as a member of the family.
pub struct Member {
    pub gentype: Option<Gentype>,
    pub space: Option<AddressSpace>,
    /// With no address space where the family's is open.
    pub signature: Signature,
}

impl Family {
    /// The members are in the order of `functions`.
    pub fn of(name: &str, functions: &[Function]) -> Result<(Self, Vec<Member>), String> {
        let member = |function: &Function| {
            let unspelt = || format!("no signature can spell `{}`", function.overload);
            let signature =
                function.signature.clone().filter(|signature| !signature.has_open_space()).ok_or_else(unspelt)?;
            let values = signature.parameters.iter().filter_map(|p| Gentype::parse(&p.ty.to_string()));
            let widest = values.rev().max_by_key(|gentype| gentype.width);
            // Some shared bodies define every width in the scalar pass.
            let gentype =
                function.gentype.filter(|pass| widest.is_none_or(|widest| widest.width <= pass.width)).or(widest);
            let space = signature.parameters.iter().find_map(|parameter| parameter.pointer?.space);
            Ok(Member { gentype, space, signature: Signature { name: Name::parse(name), ..signature } })
        };
        let mut members = functions.iter().map(member).collect::<Result<Vec<_>, String>>()?;
        let mut spaces: BTreeSet<AddressSpace> = members.iter().filter_map(|member| member.space).collect();
        match spaces.len() {
            1 => spaces.clear(),
            _ => members.iter_mut().for_each(Member::open_first_pointer),
        }
        let first = &members.first().ok_or("it defines no function")?.signature;
        if functions[0].gentype.is_none() && members.iter().all(|member| shape(&member.signature) == shape(first)) {
            let family = Self { signatures: vec![first.clone()], gentypes: None, spaces };
            members.iter_mut().for_each(|member| member.gentype = None);
            return Ok((family, members));
        }

        let irregular = || "its overloads do not follow from a few generic signatures".to_owned();
        let mut signatures: Vec<Signature> = Vec::new();
        let width = |member: &&Member| member.gentype.map(|gentype| gentype.width);
        while let Some(widest) = members.iter().rev().filter(|m| !signatures.iter().any(|s| m.has(s))).max_by_key(width)
        {
            let coverage = |signature: &Signature| members.iter().filter(|member| member.has(signature)).count();
            let best = widest.generalisations().into_iter().rev().max_by_key(coverage);
            signatures.push(best.filter(|_| signatures.len() < MAX_SIGNATURES).ok_or_else(irregular)?);
        }
        let all = signatures.clone();
        signatures.sort_by_key(|narrow| all.iter().any(|full| narrow.broadcasts_to(full)));
        let gentypes = members.iter().filter_map(|member| member.gentype).collect();
        let family = Self { signatures, gentypes: Some(gentypes), spaces };
        if products(gentypes).len() == 1 { Ok((family, members)) } else { Err(irregular()) }
    }

    /// Whether they differ only in the parameters' names.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.gentypes, &self.spaces) == (other.gentypes, &other.spaces)
            && self.signatures.iter().map(shape).eq(other.signatures.iter().map(shape))
    }
}

impl Member {
    pub fn has(&self, generic: &Signature) -> bool {
        let at = |ty: Type| match (ty, self.gentype) {
            (Type::Value(word), Some(gentype)) => Type::Value(fixed(word.at(gentype))),
            _ => ty,
        };
        let pointers = |signature: &Signature| Vec::from_iter(signature.parameters.iter().map(|p| p.pointer));
        generic.types().map(at).eq(self.signature.types()) && pointers(generic) == pointers(&self.signature)
    }

    pub fn is_vector(&self) -> bool {
        self.gentype.is_some_and(|gentype| gentype.width > 1)
    }

    fn open_first_pointer(&mut self) {
        let pointer = self.signature.parameters.iter_mut().find_map(|parameter| parameter.pointer.as_mut());
        pointer.into_iter().for_each(|pointer| pointer.space = None);
    }

    /// Every generic signature that gives it, with the most usual words first.
    fn generalisations(&self) -> Vec<Signature> {
        let Some(gentype) = self.gentype.filter(|_| self.signature.parameters.len() <= MAX_PARAMETERS) else {
            return Vec::new();
        };
        let mut found = vec![self.signature.clone()];
        for (position, ty) in self.signature.types().enumerate() {
            let Type::Value(given) = ty else { continue };
            let bases = [Base::Same, given.base, Base::Signed, Base::Unsigned, Base::Relational, Base::Wider];
            let words = bases.map(|base| TypeWord { base, width: None }).into_iter();
            let words = words.chain([TypeWord { base: Base::Same, width: Some(1) }, given]);
            let words = Vec::from_iter(
                words.filter(|word| word.exists_for(gentype.element) && fixed(word.at(gentype)) == given),
            );
            let with = |signature: &Signature, word: TypeWord| {
                let mut signature = signature.clone();
                *position.checked_sub(1).map_or(&mut signature.result, |at| &mut signature.parameters[at].ty) =
                    Type::Value(word);
                signature
            };
            found = found.iter().flat_map(|signature| words.iter().map(|&word| with(signature, word))).collect();
        }
        found
    }
}

fn fixed(gentype: Gentype) -> TypeWord {
    TypeWord { base: Base::Fixed(gentype.element), width: Some(gentype.width) }
}

/// All but the names.
pub fn shape(signature: &Signature) -> impl PartialEq + use<> {
    (signature.result, Vec::from_iter(signature.parameters.iter().map(|p| (p.ty, p.pointer))))
}

pub fn widths(gentypes: Gentypes) -> Vec<u8> {
    WIDTHS.into_iter().filter(|&width| gentypes.iter().any(|gentype| gentype.width == width)).collect()
}

/// Splits a set into sets that `gentypes` and `widths` can each name.
pub fn products(gentypes: Gentypes) -> Vec<Gentypes> {
    let mut products: Vec<Gentypes> = Vec::new();
    for of_element in gentypes.elements().map(|element| gentypes & Gentypes::of_element(element)) {
        match products.iter_mut().find(|product| widths(**product) == widths(of_element)) {
            Some(product) => *product = *product | of_element,
            None => products.push(of_element),
        }
    }
    products
}

/// As `gentypes` names them: by a group where one fits.
pub fn element_names(gentypes: Gentypes) -> Vec<&'static str> {
    let whole: Gentypes = gentypes.elements().map(Gentypes::of_element).collect();
    let mut rest = whole;
    let mut names = Vec::new();
    for name in ["integers", "signed", "unsigned"] {
        if let Some(group) = Gentypes::named(name).filter(|group| group.is_subset(rest)) {
            names.push(name);
            rest = rest - group;
        }
    }
    names.extend(rest.elements().map(|element| element.name()));
    names
}
