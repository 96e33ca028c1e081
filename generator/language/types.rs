//! OpenCL's scalar and vector types, sets of them, and address spaces.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

pub const WIDTHS: [u8; 6] = [1, 2, 3, 4, 8, 16];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Element {
    Char,
    Uchar,
    Short,
    Ushort,
    Int,
    Uint,
    Long,
    Ulong,
    Half,
    Float,
    Double,
}

use Element::*;

impl Element {
    pub const ALL: [Self; 11] = [Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong, Half, Float, Double];
    const NAMES: [&str; 11] =
        ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|index| Self::ALL[index])
    }

    pub fn bits(self) -> u32 {
        match self {
            Char | Uchar => 8,
            Short | Ushort | Half => 16,
            Int | Uint | Float => 32,
            Long | Ulong | Double => 64,
        }
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Half | Float | Double)
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Uchar | Ushort | Uint | Ulong)
    }

    /// The signed integer of the same size.
    pub fn signed(self) -> Self {
        [Char, Short, Int, Long][self.bits().ilog2() as usize - 3]
    }

    /// The unsigned integer of the same size.
    pub fn unsigned(self) -> Self {
        [Uchar, Ushort, Uint, Ulong][self.bits().ilog2() as usize - 3]
    }

    /// The type of the same kind with twice the bits.
    pub fn wider(self) -> Option<Self> {
        Self::ALL.into_iter().find(|other| {
            other.bits() == 2 * self.bits()
                && other.is_floating() == self.is_floating()
                && other.is_unsigned() == self.is_unsigned()
        })
    }

    /// What follows a floating literal of this type.
    pub(crate) fn literal_suffix(self) -> &'static str {
        match self {
            Half => "h",
            Float => "f",
            _ => "",
        }
    }

    /// The OpenCL extension that a device needs for this type.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Half => Some("cl_khr_fp16"),
            Double => Some("cl_khr_fp64"),
            _ => None,
        }
    }
}

/// A concrete scalar or vector type, such as `float4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gentype {
    pub element: Element,
    pub width: u8,
}

impl Gentype {
    pub fn scalar(element: Element) -> Self {
        Self { element, width: 1 }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let (element, width) = split_width(name)?;
        Some(Self { element: Element::parse(element)?, width: width.unwrap_or(1) })
    }

    /// The width as names spell it: nothing for a scalar.
    pub fn suffix(self) -> String {
        if self.width == 1 { String::new() } else { self.width.to_string() }
    }
}

impl fmt::Display for Gentype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.element.name())?;
        if self.width == 1 { Ok(()) } else { write!(f, "{}", self.width) }
    }
}

/// Splits `float4` into `float` and 4. Digits that are no vector width give `None`.
pub(super) fn split_width(word: &str) -> Option<(&str, Option<u8>)> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    match &word[stem.len()..] {
        "" => Some((stem, None)),
        digits @ ("2" | "3" | "4" | "8" | "16") => Some((stem, digits.parse().ok())),
        _ => None,
    }
}

/// A set of gentypes, one bit each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Gentypes(u128);

impl Gentypes {
    pub const ALL: Self = Self((1 << (Element::ALL.len() * WIDTHS.len())) - 1);
    pub const GROUPS: [&str; 4] = ["floats", "integers", "signed", "unsigned"];

    /// An element type or one of [`Self::GROUPS`], at every width.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "floats" => Self::floats(),
            "integers" => Self::integers(),
            "signed" => Self::integers().filter(|g| !g.element.is_unsigned()),
            "unsigned" => Self::ALL.filter(|g| g.element.is_unsigned()),
            _ => Self::of_element(Element::parse(name)?),
        })
    }

    pub fn floats() -> Self {
        Self::of_element(Half) | Self::of_element(Float) | Self::of_element(Double)
    }

    pub fn integers() -> Self {
        Self::ALL - Self::floats()
    }

    pub fn of_element(element: Element) -> Self {
        Self(((1 << WIDTHS.len()) - 1) << (element as usize * WIDTHS.len()))
    }

    pub fn of_width(width: u8) -> Self {
        Self::ALL.filter(|gentype| gentype.width == width)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn contains(self, gentype: Gentype) -> bool {
        Self::from(gentype).is_subset(self)
    }

    pub fn iter(self) -> impl Iterator<Item = Gentype> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(Gentype { element: Element::ALL[bit / WIDTHS.len()], width: WIDTHS[bit % WIDTHS.len()] })
        })
    }

    pub fn filter(self, keep: impl Fn(Gentype) -> bool) -> Self {
        self.iter().filter(|&gentype| keep(gentype)).collect()
    }

    pub fn elements(self) -> impl Iterator<Item = Element> {
        Element::ALL.into_iter().filter(move |&element| !(self & Self::of_element(element)).is_empty())
    }
}

impl From<Gentype> for Gentypes {
    fn from(gentype: Gentype) -> Self {
        let column = WIDTHS.iter().position(|&width| width == gentype.width);
        Self(column.map_or(0, |column| 1 << (gentype.element as usize * WIDTHS.len() + column)))
    }
}

impl<T: Into<Self>> FromIterator<T> for Gentypes {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().fold(Self::default(), |all, item| all | item.into())
    }
}

impl BitOr for Gentypes {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Gentypes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Gentypes {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AddressSpace {
    Private,
    Global,
    Local,
    Constant,
    Generic,
}

impl AddressSpace {
    pub const ALL: [Self; 5] = [Self::Private, Self::Global, Self::Local, Self::Constant, Self::Generic];
    pub const WRITABLE: [Self; 4] = [Self::Private, Self::Global, Self::Local, Self::Generic];

    pub fn name(self) -> &'static str {
        ["private", "global", "local", "constant", "generic"][self as usize]
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|space| space.name() == name)
    }
}
