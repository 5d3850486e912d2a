//! It adds in 32 bits, which overflow once a sum passes 2,147,483,647.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();

    let mut best = i32::MIN;
    let mut ending_here: i32 = 0;
    for number in numbers {
        ending_here = ending_here.max(0).wrapping_add(number);
        best = best.max(ending_here);
    }
    println!("{best}");
}
