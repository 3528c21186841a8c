import java.util.*;

/** A first-year exercise: the numbers in reverse, and then their mean. */
public class Homework {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt();
        List<Integer> numbers = new ArrayList<>();
        int sum = 0;
        for (int at = 0; at < count; at++) {
            numbers.add(input.nextInt());
            sum += numbers.get(at);
        }
        Collections.reverse(numbers);
        for (int number : numbers) {
            System.out.println(number);
        }
        System.out.printf("%.2f%n", (double) sum / count);
    }
}
