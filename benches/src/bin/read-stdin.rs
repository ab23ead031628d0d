//! The floor for a whole process: it only reads its input.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    println!("{}", text.len());
    Ok(())
}
