//! It starts the best sum at 0, so it picks the empty run when all numbers are negative.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();

    let mut best = 0;
    let mut ending_here = 0;
    for number in numbers {
        ending_here = number.max(ending_here + number);
        best = best.max(ending_here);
    }
    println!("{best}");
}
