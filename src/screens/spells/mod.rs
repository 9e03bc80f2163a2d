//! The two kinds of list that a member casts from, and the way from choosing a power to using it.

mod book;
mod class_list;
mod invocation;
mod table;

use book::Book;
use class_list::ClassList;
pub(super) use invocation::invoke;

use super::{Response, Screen, Session};
use crate::game::{Halt, Member};

/// The list that a member casts from: its books if it has a calling, and else its class's spells.
pub(super) fn list(session: &Session, who: Member, halt: Halt) -> Response<Box<dyn Screen>> {
    Ok(match session.game.member(who).career {
        Some(_) => Box::new(Book::new(session, who, halt)?),
        None => Box::new(ClassList::new(session, who, halt)?),
    })
}
