package graderdriver;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;

/** Makes one call and writes its result as a literal, which the grader compares. */
public final class Calls {
    private static final String MARK = "\036";
    private static final int DEEPEST = 32;
    private static final int MOST_CHARACTERS = 4_000_000;
    private static final DataInputStream INPUT = new DataInputStream(System.in);

    /** An argument does not fit a parameter, or a result is past the limits. */
    private static final class DoesNotFit extends Exception {
        private static final long serialVersionUID = 1;
    }

    private Calls() {}

    /** Standard input starts with a list: the class, the method, and the list of arguments. */
    public static void main(String[] unused) throws IOException {
        if (System.getenv("GRADER_CALL") == null) {
            System.err.println("The program has no main method.");
            System.exit(1);
        }
        List<?> request = (List<?>) read();
        INPUT.read();
        Reply.write("");
        String outcome;
        try {
            outcome = outcome((String) request.get(0), (String) request.get(1), (List<?>) request.get(2));
        } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
            Throwable error = wrapped.getCause();
            Reply.printStackTrace(error);
            outcome = "raised \t" + error.toString().split("\n", 2)[0];
        } catch (ReflectiveOperationException error) {
            outcome = "signature";
        }
        Reply.write(MARK + outcome);
        throw Reply.finish();
    }

    private static String outcome(String className, String name, List<?> given) throws ReflectiveOperationException {
        Class<?> owner = Class.forName(className);
        Method[] methods = owner.getDeclaredMethods();
        // Their order is unspecified, and overloads must be tried alike in every run.
        Arrays.sort(methods, Comparator.comparing(Method::toString));
        for (Method method : methods) {
            Object[] arguments = method.getName().equals(name) ? argumentsFor(method, given) : null;
            if (arguments == null) {
                continue;
            }
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            method.setAccessible(true);
            Reply.write(MARK + "start");
            StringBuilder literal = new StringBuilder("returned ");
            try {
                write(method.invoke(receiver, arguments), literal, 0);
            } catch (DoesNotFit error) {
                return "too-large";
            }
            return literal.toString();
        }
        return "signature";
    }

    private static Object[] argumentsFor(Method method, List<?> given) {
        Type[] types = method.getGenericParameterTypes();
        if (types.length != given.size()) {
            return null;
        }
        Object[] arguments = new Object[types.length];
        try {
            for (int at = 0; at < types.length; at++) {
                arguments[at] = convert(given.get(at), types[at]);
            }
        } catch (DoesNotFit error) {
            return null;
        }
        return arguments;
    }

    private static String word() throws IOException {
        StringBuilder word = new StringBuilder();
        for (int letter = INPUT.readByte(); letter != ' '; letter = INPUT.readByte()) {
            word.append((char) letter);
        }
        return word.toString();
    }

    private static Object read() throws IOException {
        String tag = word();
        String word = word();
        switch (tag) {
            case "i":
                return Long.valueOf(word);
            case "f":
                return Double.valueOf(word.replace("inf", "Infinity"));
            case "b":
                return word.equals("1");
            case "s":
                byte[] text = new byte[Integer.parseInt(word)];
                INPUT.readFully(text);
                INPUT.read();
                return new String(text, StandardCharsets.UTF_8);
            default:
                List<Object> items = new ArrayList<>();
                for (int left = Integer.parseInt(word); left > 0; left--) {
                    items.add(read());
                }
                return items;
        }
    }

    /** Null for a type variable, which takes any value. */
    private static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) {
            return classOf(((ParameterizedType) type).getRawType());
        }
        if (type instanceof WildcardType) {
            return classOf(((WildcardType) type).getUpperBounds()[0]);
        }
        if (type instanceof GenericArrayType) {
            Class<?> item = classOf(((GenericArrayType) type).getGenericComponentType());
            return Array.newInstance(item == null ? Comparable.class : item, 0).getClass();
        }
        return type instanceof Class ? (Class<?>) type : null;
    }

    private static Object convert(Object value, Type type) throws DoesNotFit {
        Class<?> wanted = classOf(type);
        if (value instanceof List) {
            return convertList((List<?>) value, type, wanted == null ? Object.class : wanted);
        }
        List<Object> forms = new ArrayList<>();
        if (value instanceof Long) {
            long number = (Long) value;
            forms.addAll(Arrays.<Object>asList((int) number, number, (short) number, (byte) number));
            forms.removeIf(form -> ((Number) form).longValue() != number);
            forms.add(BigInteger.valueOf(number));
        } else {
            forms.add(value);
        }
        if (value instanceof Double) {
            forms.add(((Double) value).floatValue());
        }
        if (value instanceof String && ((String) value).length() == 1) {
            forms.add(((String) value).charAt(0));
        }
        // An array's element is boxed as it is read, which gives a primitive type's class.
        Class<?> boxed = wanted != null && wanted.isPrimitive()
                ? Array.get(Array.newInstance(wanted, 1), 0).getClass()
                : wanted;
        for (Object form : forms) {
            if (boxed == null || boxed.isInstance(form)) {
                return form;
            }
        }
        throw new DoesNotFit();
    }

    private static Object convertList(List<?> items, Type type, Class<?> wanted) throws DoesNotFit {
        if (wanted.isArray()) {
            Type itemType = type instanceof GenericArrayType
                    ? ((GenericArrayType) type).getGenericComponentType()
                    : wanted.getComponentType();
            Object array = Array.newInstance(wanted.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) {
                Array.set(array, at, convert(items.get(at), itemType));
            }
            return array;
        }
        List<Object> list = wanted.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
        if (!wanted.isInstance(list)) {
            throw new DoesNotFit();
        }
        Type itemType = type instanceof ParameterizedType
                ? ((ParameterizedType) type).getActualTypeArguments()[0]
                : Object.class;
        for (Object item : items) {
            list.add(convert(item, itemType));
        }
        return list;
    }

    private static void write(Object value, StringBuilder literal, int depth) throws DoesNotFit {
        if (depth > DEEPEST || literal.length() > MOST_CHARACTERS) {
            throw new DoesNotFit();
        }
        if (value == null) {
            literal.append("None");
        } else if (value instanceof Boolean) {
            literal.append((Boolean) value ? "True" : "False");
        } else if (value instanceof Double || value instanceof Float) {
            literal.append(value instanceof Float ? "float32('" : "float('").append(value).append("')");
        } else if (value instanceof Integer || value instanceof Long || value instanceof Short
                || value instanceof Byte || value.getClass() == BigInteger.class) {
            literal.append(value);
        } else if (value instanceof String || value instanceof Character) {
            writeText(value.toString(), literal);
        } else if (value instanceof List || value.getClass().isArray()) {
            Object array = value instanceof List ? ((List<?>) value).toArray() : value;
            literal.append('[');
            for (int at = 0; at < Array.getLength(array); at++) {
                write(Array.get(array, at), literal, depth + 1);
                literal.append(',');
            }
            literal.append(']');
        } else {
            literal.append("object(");
            writeText(value.getClass().getName(), literal);
            literal.append(')');
        }
    }

    private static void writeText(String text, StringBuilder literal) {
        literal.append('\'');
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '\'' || letter == '\\') {
                literal.append(letter < 16 ? "\\x0" : "\\x").append(Integer.toHexString(letter));
            } else {
                literal.append(letter);
            }
        }
        literal.append('\'');
    }
}
