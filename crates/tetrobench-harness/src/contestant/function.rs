//! Someone's own search, built with a driver that times it, as a contestant.
