package shop;

public class Item {
    private String name0Id;
    public String getName0Id() {
        return name0Id;
    }
    public void setName0Id(String value) {
        this.name0Id = value;
    }
    private String name1Id;
    public String getName1Id() {
        return name1Id;
    }
    public void setName1Id(String value) {
        this.name1Id = value;
    }
    private String name2Id;
    public String getName2Id() {
        return name2Id;
    }
    public void setName2Id(String value) {
        this.name2Id = value;
    }
    private String name3Id;
    public String getName3Id() {
        return name3Id;
    }
    public void setName3Id(String value) {
        this.name3Id = value;
    }
    private String name4Id;
    public String getName4Id() {
        return name4Id;
    }
    public void setName4Id(String value) {
        this.name4Id = value;
    }
}
