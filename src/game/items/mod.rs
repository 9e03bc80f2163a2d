//! Items in packs and on the ground. Code here works on a [`Here`](super::here::Here).

pub(crate) mod crafts;
pub(crate) mod dipping;
pub(crate) mod ground;
pub(crate) mod identity;
pub(crate) mod loads;
pub(crate) mod meals;
pub(crate) mod outfitting;
pub(crate) mod packs;
pub(crate) mod sharing;
pub(crate) mod wants;
pub(crate) mod wishes;
pub(crate) mod writing;

pub(crate) use ground::ItemPlace;
pub(crate) use sharing::Share;
