//! The Amulet, the climb and the Planes.
