// Huffman with a priority queue, through the kit's client; it reads the box with a Scanner.
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Scanner;

public class Huffman {
    private static final class Node implements Comparable<Node> {
        final List<Integer> kinds = new ArrayList<>();
        int weight;
        Node yes;
        Node no;

        @Override
        public int compareTo(Node other) {
            return Integer.compare(weight, other.weight);
        }
    }

    private static Node tree(int[] count) {
        PriorityQueue<Node> queue = new PriorityQueue<>();
        for (int kind = 1; kind < count.length; kind++) {
            if (count[kind] > 0) {
                Node leaf = new Node();
                leaf.weight = count[kind];
                leaf.kinds.add(kind);
                queue.add(leaf);
            }
        }
        while (queue.size() > 1) {
            Node fork = new Node();
            fork.yes = queue.poll();
            fork.no = queue.poll();
            fork.weight = fork.yes.weight + fork.no.weight;
            fork.kinds.addAll(fork.yes.kinds);
            fork.kinds.addAll(fork.no.kinds);
            queue.add(fork);
        }
        return queue.poll();
    }

    public static void main(String[] args) {
        Scanner box = new Scanner(System.in);
        int[] count = new int[box.nextInt() + 1];
        for (int kind = 1; kind < count.length; kind++) {
            count[kind] = box.nextInt();
        }
        for (Node at = tree(count); at != null; at = tree(count)) {
            while (at.yes != null) {
                at = GuessClient.askKind(at.yes.kinds) ? at.yes : at.no;
            }
            GuessClient.tell(at.kinds.get(0));
            count[at.kinds.get(0)]--;
        }
    }
}
