//! The maps that lie off the floors.
