import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.nio.file.FileSystem;
import java.util.*;
import java.util.stream.*;

/** Writes the table of the JDK's types: java scripts/ListJdkApi.java > server/smellwise/refactor/jdk_api.txt */
public class ListJdkApi {
    static final List<String> PACKAGES = List.of(("""
            java.lang java.lang.reflect java.io java.math java.net java.nio java.nio.channels java.nio.charset \
            java.nio.file java.security java.sql java.text java.time java.time.format java.time.temporal java.util \
            java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks java.util.function \
            java.util.logging java.util.regex java.util.stream java.util.zip""").split(" "));

    public static void main(String[] arguments) throws Exception {
        FileSystem modules = FileSystems.getFileSystem(URI.create("jrt:/"));
        Set<String> otherMethods = new TreeSet<>();
        try (Stream<Path> files = Files.walk(modules.getPath("/modules"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                String name = file.subpath(2, file.getNameCount()).toString().replace('/', '.').replaceAll(".class$", "");
                if (name.matches("(java|javax|org)\\..*") && !name.startsWith("org.jcp")) {
                    Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
                    if (isListed(type)) {
                        print(type);
                    } else {
                        otherMethods.addAll(inheritable(type));
                    }
                }
            }
        }
        System.out.println("*|" + String.join(" ", otherMethods));
    }

    /** An abstract method is left out, since a class that inherits it declares it too. */
    static List<String> inheritable(Class<?> type) {
        if (!Modifier.isPublic(type.getModifiers()) || Modifier.isFinal(type.getModifiers())) {
            return List.of();
        }
        return Stream.of(type.getDeclaredMethods())
                .filter(m -> isVisible(m) && !Modifier.isAbstract(m.getModifiers()) && !m.isSynthetic())
                .map(Method::getName).toList();
    }

    static boolean isVisible(Executable member) {
        return Modifier.isPublic(member.getModifiers()) || Modifier.isProtected(member.getModifiers());
    }

    /** Leaves out the members that are inherited unchanged. */
    static void print(Class<?> type) {
        Map<String, String> members = members(type);
        Map<String, String> inherited = new HashMap<>();
        for (Class<?> supertype : supertypes(type)) {
            members(supertype).forEach(inherited::putIfAbsent);
        }
        members.entrySet().removeIf(member -> member.getValue().equals(inherited.get(member.getKey())));
        members.put("new", thrown(List.of(type.getDeclaredConstructors())));
        System.out.println(name(type)
                + "|" + supertypes(type).stream().map(ListJdkApi::name).collect(Collectors.joining(" "))
                + "|" + members.entrySet().stream().map(m -> m.getKey() + m.getValue()).collect(Collectors.joining(" ")));
    }

    static boolean isListed(Class<?> type) {
        return !type.isPrimitive() && !type.isArray()
                && Modifier.isPublic(type.getModifiers()) && PACKAGES.contains(type.getPackageName())
                && (type.getEnclosingClass() == null || isListed(type.getEnclosingClass()));
    }

    static List<Class<?>> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .flatMap(each -> isListed(each) ? Stream.of(each) : supertypes(each).stream())
                .distinct().toList();
    }

    static Map<String, String> members(Class<?> type) {
        List<Method> methods = new ArrayList<>(List.of(type.getMethods()));
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            Stream.of(each.getDeclaredMethods()).filter(m -> Modifier.isProtected(m.getModifiers())).forEach(methods::add);
        }
        List<Method> all = List.copyOf(methods);
        methods.removeIf(method -> all.stream().anyMatch(other -> overrides(other, method)));
        Map<String, String> members = new TreeMap<>();
        methods.stream().collect(Collectors.groupingBy(Method::getName))
                .forEach((name, overloads) -> members.put(name, result(overloads) + thrown(overloads)));
        for (Field field : type.getFields()) {
            if (isListed(field.getType())) {
                members.put("." + field.getName(), ":" + name(field.getType()));
            }
        }
        return members;
    }

    static boolean overrides(Method one, Method other) {
        boolean isNearer = one.getDeclaringClass() == other.getDeclaringClass()
                ? other.isBridge() : other.getDeclaringClass().isAssignableFrom(one.getDeclaringClass());
        return isNearer && !one.isBridge() && one.getName().equals(other.getName())
                && Arrays.equals(one.getParameterTypes(), other.getParameterTypes());
    }

    static String result(List<Method> overloads) {
        Class<?> result = overloads.get(0).getReturnType();
        boolean isOne = overloads.stream()
                .allMatch(m -> m.getReturnType() == result && !(m.getGenericReturnType() instanceof TypeVariable));
        return isOne && isListed(result) ? ":" + name(result) : "";
    }

    static String thrown(List<? extends Executable> overloads) {
        return overloads.stream()
                .filter(ListJdkApi::isVisible)
                .flatMap(each -> Stream.of(each.getExceptionTypes()))
                .filter(each -> !RuntimeException.class.isAssignableFrom(each) && !Error.class.isAssignableFrom(each))
                .map(each -> "!" + name(each)).distinct().sorted().collect(Collectors.joining());
    }

    static String name(Class<?> type) {
        return type.getCanonicalName().substring("java.".length());
    }
}
