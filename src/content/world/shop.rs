//! Reads a `shop` block of a map.

use strum::{Display, VariantArray};

use super::Lines;
use super::scope::Scope;
use crate::content::art::ArtKind;
use crate::content::records::Record;
use crate::game::{Saying, Shop, Trade};
use crate::text::{Keyword, Line, Parsed};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Field {
    Greeting,
    Picture,
    Stock,
    Specials,
    Price,
    Rumour,
    Tale,
    Fortune,
}

pub(super) fn read<'a>(
    scope: &Scope,
    heading: &mut Line<'a>,
    lines: &mut Lines<'a>,
) -> Parsed<Shop> {
    let record = Record::closed_by("end", *heading, lines)?;
    let trade: Trade = heading.keyword()?;
    let gallery = &scope.looks.gallery;
    let picture = record.optional(Field::Picture, |line| gallery.read(ArtKind::Pictures, line))?;
    let saying = |line: &mut Line| {
        let clue = if line.eat("clue") { Some(scope.clue(line)?) } else { None };
        Ok(Saying { clue, text: line.text(220)? })
    };
    Ok(Shop {
        name: heading.text(32)?,
        trade,
        picture: picture
            .or(gallery.find(ArtKind::Pictures, &trade.spelling()))
            .ok_or_else(|| heading.error("this trade has no picture"))?,
        greeting: record.required(Field::Greeting, |line| line.text(220))?,
        stock: record.all(Field::Stock, |line| line.one_or_more(|line| scope.item(line)))?.concat(),
        specials: record.or_default(Field::Specials, |line| line.one_or_more(Line::keyword))?,
        price: record.optional(Field::Price, |line| line.number(1..=9999))?,
        rumours: record.all(Field::Rumour, saying)?,
        tales: record.all(Field::Tale, saying)?,
        fortunes: record.all(Field::Fortune, saying)?,
    })
}
