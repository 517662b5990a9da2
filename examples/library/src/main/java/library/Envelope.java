package library;

import java.io.PrintStream;

public class Envelope {
    public void print(PrintStream printer, Member member) {
        printer.println(addressOf(member));
    }

    private String addressOf(Member member) {
        String town = member.getPostcode() + " " + member.getCity().toUpperCase();
        return member.getName() + "\n" + member.getStreet() + "\n" + town;
    }
}
