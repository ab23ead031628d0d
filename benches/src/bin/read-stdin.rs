//! The floor for a whole process: it only reads its input, into one buffer that it reuses.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let (mut buffer, mut total) = (vec![0; 1 << 16], 0);
    while let length @ 1.. = io::stdin().read(&mut buffer)? {
        total += length;
    }
    println!("{total}");
    Ok(())
}
