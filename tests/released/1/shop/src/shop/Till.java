package shop;

class Till {
    int settle(int limit) {
        int total = 0;
        int part0 = measure(total, 0);
        if (part0 > 9) {
            total += part0;
        }
        int part1 = measure(total, 1);
        if (part1 > 9) {
            total += part1;
        }
        int part2 = measure(total, 2);
        if (part2 > 9) {
            total += part2;
        }
        int part3 = measure(total, 3);
        if (part3 > 9) {
            total += part3;
        }
        int part4 = measure(total, 4);
        if (part4 > 9) {
            total += part4;
        }
        int part5 = measure(total, 5);
        if (part5 > 9) {
            total += part5;
        }
        int part6 = measure(total, 6);
        if (part6 > 9) {
            total += part6;
        }
        int part7 = measure(total, 7);
        if (part7 > 9) {
            total += part7;
        }
        int part8 = measure(total, 8);
        if (part8 > 9) {
            total += part8;
        }
        int part9 = measure(total, 9);
        if (part9 > 9) {
            total += part9;
        }
        int part10 = measure(total, 10);
        if (part10 > 9) {
            total += part10;
        }
        int part11 = measure(total, 11);
        if (part11 > 9) {
            total += part11;
        }
        int part12 = measure(total, 12);
        if (part12 > 9) {
            total += part12;
        }
        int part13 = measure(total, 13);
        if (part13 > 9) {
            total += part13;
        }
        int part14 = measure(total, 14);
        if (part14 > 9) {
            total += part14;
        }
        int part15 = measure(total, 15);
        if (part15 > 9) {
            total += part15;
        }
        int part16 = measure(total, 16);
        if (part16 > 9) {
            total += part16;
        }
        int part17 = measure(total, 17);
        if (part17 > 9) {
            total += part17;
        }
        int part18 = measure(total, 18);
        if (part18 > 9) {
            total += part18;
        }
        int part19 = measure(total, 19);
        if (part19 > 9) {
            total += part19;
        }
        return total;
    }
    int settle(String name) {
        int total = 0;
        int part0 = measure(total, 0);
        if (part0 > 9) {
            total += part0;
        }
        int part1 = measure(total, 1);
        if (part1 > 9) {
            total += part1;
        }
        int part2 = measure(total, 2);
        if (part2 > 9) {
            total += part2;
        }
        int part3 = measure(total, 3);
        if (part3 > 9) {
            total += part3;
        }
        int part4 = measure(total, 4);
        if (part4 > 9) {
            total += part4;
        }
        int part5 = measure(total, 5);
        if (part5 > 9) {
            total += part5;
        }
        int part6 = measure(total, 6);
        if (part6 > 9) {
            total += part6;
        }
        int part7 = measure(total, 7);
        if (part7 > 9) {
            total += part7;
        }
        int part8 = measure(total, 8);
        if (part8 > 9) {
            total += part8;
        }
        int part9 = measure(total, 9);
        if (part9 > 9) {
            total += part9;
        }
        int part10 = measure(total, 10);
        if (part10 > 9) {
            total += part10;
        }
        int part11 = measure(total, 11);
        if (part11 > 9) {
            total += part11;
        }
        int part12 = measure(total, 12);
        if (part12 > 9) {
            total += part12;
        }
        int part13 = measure(total, 13);
        if (part13 > 9) {
            total += part13;
        }
        int part14 = measure(total, 14);
        if (part14 > 9) {
            total += part14;
        }
        int part15 = measure(total, 15);
        if (part15 > 9) {
            total += part15;
        }
        int part16 = measure(total, 16);
        if (part16 > 9) {
            total += part16;
        }
        int part17 = measure(total, 17);
        if (part17 > 9) {
            total += part17;
        }
        int part18 = measure(total, 18);
        if (part18 > 9) {
            total += part18;
        }
        int part19 = measure(total, 19);
        if (part19 > 9) {
            total += part19;
        }
        int part20 = measure(total, 20);
        if (part20 > 9) {
            total += part20;
        }
        int part21 = measure(total, 21);
        if (part21 > 9) {
            total += part21;
        }
        return total;
    }
    int refund(int limit) {
        int total = 0;
        int part0 = measure(total, 0);
        if (part0 > 9) {
            total += part0;
        }
        int part1 = measure(total, 1);
        if (part1 > 9) {
            total += part1;
        }
        int part2 = measure(total, 2);
        if (part2 > 9) {
            total += part2;
        }
        int part3 = measure(total, 3);
        if (part3 > 9) {
            total += part3;
        }
        int part4 = measure(total, 4);
        if (part4 > 9) {
            total += part4;
        }
        int part5 = measure(total, 5);
        if (part5 > 9) {
            total += part5;
        }
        int part6 = measure(total, 6);
        if (part6 > 9) {
            total += part6;
        }
        int part7 = measure(total, 7);
        if (part7 > 9) {
            total += part7;
        }
        int part8 = measure(total, 8);
        if (part8 > 9) {
            total += part8;
        }
        int part9 = measure(total, 9);
        if (part9 > 9) {
            total += part9;
        }
        int part10 = measure(total, 10);
        if (part10 > 9) {
            total += part10;
        }
        int part11 = measure(total, 11);
        if (part11 > 9) {
            total += part11;
        }
        int part12 = measure(total, 12);
        if (part12 > 9) {
            total += part12;
        }
        int part13 = measure(total, 13);
        if (part13 > 9) {
            total += part13;
        }
        int part14 = measure(total, 14);
        if (part14 > 9) {
            total += part14;
        }
        int part15 = measure(total, 15);
        if (part15 > 9) {
            total += part15;
        }
        int part16 = measure(total, 16);
        if (part16 > 9) {
            total += part16;
        }
        int part17 = measure(total, 17);
        if (part17 > 9) {
            total += part17;
        }
        int part18 = measure(total, 18);
        if (part18 > 9) {
            total += part18;
        }
        int part19 = measure(total, 19);
        if (part19 > 9) {
            total += part19;
        }
        int part20 = measure(total, 20);
        if (part20 > 9) {
            total += part20;
        }
        int part21 = measure(total, 21);
        if (part21 > 9) {
            total += part21;
        }
        int part22 = measure(total, 22);
        if (part22 > 9) {
            total += part22;
        }
        int part23 = measure(total, 23);
        if (part23 > 9) {
            total += part23;
        }
        int part24 = measure(total, 24);
        if (part24 > 9) {
            total += part24;
        }
        int part25 = measure(total, 25);
        if (part25 > 9) {
            total += part25;
        }
        return total;
    }
    Object timer = new Object() {
    int tick(int limit) {
        int total = 0;
        int part0 = measure(total, 0);
        if (part0 > 9) {
            total += part0;
        }
        int part1 = measure(total, 1);
        if (part1 > 9) {
            total += part1;
        }
        int part2 = measure(total, 2);
        if (part2 > 9) {
            total += part2;
        }
        int part3 = measure(total, 3);
        if (part3 > 9) {
            total += part3;
        }
        int part4 = measure(total, 4);
        if (part4 > 9) {
            total += part4;
        }
        int part5 = measure(total, 5);
        if (part5 > 9) {
            total += part5;
        }
        int part6 = measure(total, 6);
        if (part6 > 9) {
            total += part6;
        }
        int part7 = measure(total, 7);
        if (part7 > 9) {
            total += part7;
        }
        int part8 = measure(total, 8);
        if (part8 > 9) {
            total += part8;
        }
        int part9 = measure(total, 9);
        if (part9 > 9) {
            total += part9;
        }
        int part10 = measure(total, 10);
        if (part10 > 9) {
            total += part10;
        }
        int part11 = measure(total, 11);
        if (part11 > 9) {
            total += part11;
        }
        int part12 = measure(total, 12);
        if (part12 > 9) {
            total += part12;
        }
        int part13 = measure(total, 13);
        if (part13 > 9) {
            total += part13;
        }
        int part14 = measure(total, 14);
        if (part14 > 9) {
            total += part14;
        }
        int part15 = measure(total, 15);
        if (part15 > 9) {
            total += part15;
        }
        int part16 = measure(total, 16);
        if (part16 > 9) {
            total += part16;
        }
        int part17 = measure(total, 17);
        if (part17 > 9) {
            total += part17;
        }
        int part18 = measure(total, 18);
        if (part18 > 9) {
            total += part18;
        }
        int part19 = measure(total, 19);
        if (part19 > 9) {
            total += part19;
        }
        int part20 = measure(total, 20);
        if (part20 > 9) {
            total += part20;
        }
        int part21 = measure(total, 21);
        if (part21 > 9) {
            total += part21;
        }
        int part22 = measure(total, 22);
        if (part22 > 9) {
            total += part22;
        }
        int part23 = measure(total, 23);
        if (part23 > 9) {
            total += part23;
        }
        return total;
    }
    };
    int größe() {
        return 1;
    }
}
