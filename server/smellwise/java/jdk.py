"""The JDK's public types, for wildcard imports. Written by scripts/list_jdk_types.py."""

_NAMES = {
    "java.lang": """
        AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException
        AssertionError AutoCloseable Boolean BootstrapMethodError Byte CharSequence Character Class ClassCastException
        ClassCircularityError ClassFormatError ClassLoader ClassNotFoundException ClassValue CloneNotSupportedException
        Cloneable Comparable Deprecated Double Enum EnumConstantNotPresentException Error Exception
        ExceptionInInitializerError Float FunctionalInterface IO IllegalAccessError IllegalAccessException
        IllegalArgumentException IllegalCallerException IllegalMonitorStateException IllegalStateException
        IllegalThreadStateException IncompatibleClassChangeError IndexOutOfBoundsException InheritableThreadLocal
        InstantiationError InstantiationException Integer InternalError InterruptedException Iterable
        LayerInstantiationException LinkageError Long MatchException Math Module ModuleLayer NegativeArraySizeException
        NoClassDefFoundError NoSuchFieldError NoSuchFieldException NoSuchMethodError NoSuchMethodException
        NullPointerException Number NumberFormatException Object OutOfMemoryError Override Package Process
        ProcessBuilder ProcessHandle Readable Record ReflectiveOperationException Runnable Runtime RuntimeException
        RuntimePermission SafeVarargs ScopedValue SecurityException SecurityManager Short StableValue StackOverflowError
        StackTraceElement StackWalker StrictMath String StringBuilder StringIndexOutOfBoundsException SuppressWarnings
        System Thread ThreadDeath ThreadGroup ThreadLocal Throwable TypeNotPresentException UnknownError
        UnsatisfiedLinkError UnsupportedClassVersionError UnsupportedOperationException VerifyError VirtualMachineError
        Void WrongThreadException
    """,
    "java.lang.reflect": """
        AccessFlag AccessibleObject AnnotatedArrayType AnnotatedElement AnnotatedParameterizedType AnnotatedType
        AnnotatedTypeVariable AnnotatedWildcardType Array ClassFileFormatVersion Constructor Executable Field
        GenericArrayType GenericDeclaration GenericSignatureFormatError InaccessibleObjectException InvocationHandler
        InvocationTargetException MalformedParameterizedTypeException MalformedParametersException Member Method
        Modifier Parameter ParameterizedType Proxy RecordComponent ReflectPermission Type TypeVariable
        UndeclaredThrowableException WildcardType
    """,
    "java.io": """
        BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
        ByteArrayOutputStream CharArrayReader CharArrayWriter CharConversionException Closeable Console DataInput
        DataInputStream DataOutput DataOutputStream EOFException Externalizable File FileDescriptor FileFilter
        FileInputStream FileNotFoundException FileOutputStream FilePermission FileReader FileWriter FilenameFilter
        FilterInputStream FilterOutputStream FilterReader FilterWriter Flushable IOError IOException InputStream
        InputStreamReader InterruptedIOException InvalidClassException InvalidObjectException LineNumberInputStream
        LineNumberReader NotActiveException NotSerializableException ObjectInput ObjectInputFilter ObjectInputStream
        ObjectInputValidation ObjectOutput ObjectOutputStream ObjectStreamClass ObjectStreamConstants
        ObjectStreamException ObjectStreamField OptionalDataException OutputStream OutputStreamWriter PipedInputStream
        PipedOutputStream PipedReader PipedWriter PrintStream PrintWriter PushbackInputStream PushbackReader
        RandomAccessFile Reader SequenceInputStream Serial Serializable SerializablePermission StreamCorruptedException
        StreamTokenizer StringBufferInputStream StringReader StringWriter SyncFailedException UTFDataFormatException
        UncheckedIOException UnsupportedEncodingException WriteAbortedException Writer
    """,
    "java.math": """
        BigDecimal BigInteger MathContext RoundingMode
    """,
    "java.net": """
        Authenticator BindException CacheRequest CacheResponse ConnectException ContentHandler ContentHandlerFactory
        CookieHandler CookieManager CookiePolicy CookieStore DatagramPacket DatagramSocket DatagramSocketImpl
        DatagramSocketImplFactory FileNameMap HttpCookie HttpRetryException HttpURLConnection IDN Inet4Address
        Inet6Address InetAddress InetSocketAddress InterfaceAddress JarURLConnection MalformedURLException
        MulticastSocket NetPermission NetworkInterface NoRouteToHostException PasswordAuthentication
        PortUnreachableException ProtocolException ProtocolFamily Proxy ProxySelector ResponseCache SecureCacheResponse
        ServerSocket Socket SocketAddress SocketException SocketImpl SocketImplFactory SocketOption SocketOptions
        SocketPermission SocketTimeoutException StandardProtocolFamily StandardSocketOptions URI URISyntaxException URL
        URLClassLoader URLConnection URLDecoder URLEncoder URLPermission URLStreamHandler URLStreamHandlerFactory
        UnixDomainSocketAddress UnknownHostException UnknownServiceException
    """,
    "java.nio": """
        Buffer BufferOverflowException BufferUnderflowException ByteBuffer ByteOrder CharBuffer DoubleBuffer FloatBuffer
        IntBuffer InvalidMarkException LongBuffer MappedByteBuffer ReadOnlyBufferException ShortBuffer
    """,
    "java.nio.charset": """
        CharacterCodingException Charset CharsetDecoder CharsetEncoder CoderMalfunctionError CoderResult
        CodingErrorAction IllegalCharsetNameException MalformedInputException StandardCharsets
        UnmappableCharacterException UnsupportedCharsetException
    """,
    "java.nio.file": """
        AccessDeniedException AccessMode AtomicMoveNotSupportedException ClosedDirectoryStreamException
        ClosedFileSystemException ClosedWatchServiceException CopyOption DirectoryIteratorException
        DirectoryNotEmptyException DirectoryStream FileAlreadyExistsException FileStore FileSystem
        FileSystemAlreadyExistsException FileSystemException FileSystemLoopException FileSystemNotFoundException
        FileSystems FileVisitOption FileVisitResult FileVisitor Files InvalidPathException LinkOption LinkPermission
        NoSuchFileException NotDirectoryException NotLinkException OpenOption Path PathMatcher Paths
        ProviderMismatchException ProviderNotFoundException ReadOnlyFileSystemException SecureDirectoryStream
        SimpleFileVisitor StandardCopyOption StandardOpenOption StandardWatchEventKinds WatchEvent WatchKey WatchService
        Watchable
    """,
    "java.sql": """
        Array BatchUpdateException Blob CallableStatement ClientInfoStatus Clob Connection ConnectionBuilder
        DataTruncation DatabaseMetaData Date Driver DriverAction DriverManager DriverPropertyInfo JDBCType NClob
        ParameterMetaData PreparedStatement PseudoColumnUsage Ref ResultSet ResultSetMetaData RowId RowIdLifetime
        SQLClientInfoException SQLData SQLDataException SQLException SQLFeatureNotSupportedException SQLInput
        SQLIntegrityConstraintViolationException SQLInvalidAuthorizationSpecException SQLNonTransientConnectionException
        SQLNonTransientException SQLPermission SQLRecoverableException SQLSyntaxErrorException SQLTimeoutException
        SQLTransactionRollbackException SQLTransientConnectionException SQLTransientException SQLType SQLWarning SQLXML
        Savepoint ShardingKey ShardingKeyBuilder Statement Struct Time Timestamp Types Wrapper
    """,
    "java.text": """
        Annotation AttributedCharacterIterator AttributedString Bidi BreakIterator CharacterIterator ChoiceFormat
        CollationElementIterator CollationKey Collator CompactNumberFormat DateFormat DateFormatSymbols DecimalFormat
        DecimalFormatSymbols FieldPosition Format ListFormat MessageFormat Normalizer NumberFormat ParseException
        ParsePosition RuleBasedCollator SimpleDateFormat StringCharacterIterator
    """,
    "java.time": """
        Clock DateTimeException DayOfWeek Duration Instant InstantSource LocalDate LocalDateTime LocalTime Month
        MonthDay OffsetDateTime OffsetTime Period Year YearMonth ZoneId ZoneOffset ZonedDateTime
    """,
    "java.time.format": """
        DateTimeFormatter DateTimeFormatterBuilder DateTimeParseException DecimalStyle FormatStyle ResolverStyle
        SignStyle TextStyle
    """,
    "java.util": """
        AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet ArrayDeque
        ArrayList Arrays Base64 BitSet Calendar Collection Collections Comparator ConcurrentModificationException
        Currency Date Deque Dictionary DoubleSummaryStatistics DuplicateFormatFlagsException EmptyStackException EnumMap
        EnumSet Enumeration EventListener EventListenerProxy EventObject FormatFlagsConversionMismatchException
        Formattable FormattableFlags Formatter FormatterClosedException GregorianCalendar HashMap HashSet Hashtable
        HexFormat IdentityHashMap IllegalFormatCodePointException IllegalFormatConversionException
        IllegalFormatException IllegalFormatFlagsException IllegalFormatPrecisionException IllegalFormatWidthException
        IllformedLocaleException InputMismatchException IntSummaryStatistics InvalidPropertiesFormatException Iterator
        LinkedHashMap LinkedHashSet LinkedList List ListIterator ListResourceBundle Locale LongSummaryStatistics Map
        MissingFormatArgumentException MissingFormatWidthException MissingResourceException NavigableMap NavigableSet
        NoSuchElementException Objects Observable Observer Optional OptionalDouble OptionalInt OptionalLong
        PrimitiveIterator PriorityQueue Properties PropertyPermission PropertyResourceBundle Queue Random RandomAccess
        ResourceBundle Scanner SequencedCollection SequencedMap SequencedSet ServiceConfigurationError ServiceLoader Set
        SimpleTimeZone SortedMap SortedSet Spliterator Spliterators SplittableRandom Stack StringJoiner StringTokenizer
        TimeZone Timer TimerTask TooManyListenersException TreeMap TreeSet UUID UnknownFormatConversionException
        UnknownFormatFlagsException Vector WeakHashMap
    """,
    "java.util.concurrent": """
        AbstractExecutorService ArrayBlockingQueue BlockingDeque BlockingQueue BrokenBarrierException Callable
        CancellationException CompletableFuture CompletionException CompletionService CompletionStage ConcurrentHashMap
        ConcurrentLinkedDeque ConcurrentLinkedQueue ConcurrentMap ConcurrentNavigableMap ConcurrentSkipListMap
        ConcurrentSkipListSet CopyOnWriteArrayList CopyOnWriteArraySet CountDownLatch CountedCompleter CyclicBarrier
        DelayQueue Delayed Exchanger ExecutionException Executor ExecutorCompletionService ExecutorService Executors
        Flow ForkJoinPool ForkJoinTask ForkJoinWorkerThread Future FutureTask LinkedBlockingDeque LinkedBlockingQueue
        LinkedTransferQueue Phaser PriorityBlockingQueue RecursiveAction RecursiveTask RejectedExecutionException
        RejectedExecutionHandler RunnableFuture RunnableScheduledFuture ScheduledExecutorService ScheduledFuture
        ScheduledThreadPoolExecutor Semaphore StructureViolationException StructuredTaskScope SubmissionPublisher
        SynchronousQueue ThreadFactory ThreadLocalRandom ThreadPoolExecutor TimeUnit TimeoutException TransferQueue
    """,
    "java.util.concurrent.atomic": """
        AtomicBoolean AtomicInteger AtomicIntegerArray AtomicIntegerFieldUpdater AtomicLong AtomicLongArray
        AtomicLongFieldUpdater AtomicMarkableReference AtomicReference AtomicReferenceArray AtomicReferenceFieldUpdater
        AtomicStampedReference DoubleAccumulator DoubleAdder LongAccumulator LongAdder
    """,
    "java.util.concurrent.locks": """
        AbstractOwnableSynchronizer AbstractQueuedLongSynchronizer AbstractQueuedSynchronizer Condition Lock LockSupport
        ReadWriteLock ReentrantLock ReentrantReadWriteLock StampedLock
    """,
    "java.util.function": """
        BiConsumer BiFunction BiPredicate BinaryOperator BooleanSupplier Consumer DoubleBinaryOperator DoubleConsumer
        DoubleFunction DoublePredicate DoubleSupplier DoubleToIntFunction DoubleToLongFunction DoubleUnaryOperator
        Function IntBinaryOperator IntConsumer IntFunction IntPredicate IntSupplier IntToDoubleFunction
        IntToLongFunction IntUnaryOperator LongBinaryOperator LongConsumer LongFunction LongPredicate LongSupplier
        LongToDoubleFunction LongToIntFunction LongUnaryOperator ObjDoubleConsumer ObjIntConsumer ObjLongConsumer
        Predicate Supplier ToDoubleBiFunction ToDoubleFunction ToIntBiFunction ToIntFunction ToLongBiFunction
        ToLongFunction UnaryOperator
    """,
    "java.util.regex": """
        MatchResult Matcher Pattern PatternSyntaxException
    """,
    "java.util.stream": """
        BaseStream Collector Collectors DoubleStream Gatherer Gatherers IntStream LongStream Stream StreamSupport
    """,
    "java.awt": """
        AWTError AWTEvent AWTEventMulticaster AWTException AWTKeyStroke AWTPermission ActiveEvent Adjustable
        AlphaComposite BasicStroke BorderLayout BufferCapabilities Button Canvas CardLayout Checkbox CheckboxGroup
        CheckboxMenuItem Choice Color Component ComponentOrientation Composite CompositeContext Container
        ContainerOrderFocusTraversalPolicy Cursor DefaultFocusTraversalPolicy DefaultKeyboardFocusManager Desktop Dialog
        Dimension DisplayMode Event EventQueue FileDialog FlowLayout FocusTraversalPolicy Font FontFormatException
        FontMetrics Frame GradientPaint Graphics Graphics2D GraphicsConfigTemplate GraphicsConfiguration GraphicsDevice
        GraphicsEnvironment GridBagConstraints GridBagLayout GridBagLayoutInfo GridLayout HeadlessException
        IllegalComponentStateException Image ImageCapabilities Insets ItemSelectable JobAttributes KeyEventDispatcher
        KeyEventPostProcessor KeyboardFocusManager Label LayoutManager LayoutManager2 LinearGradientPaint List
        MediaTracker Menu MenuBar MenuComponent MenuContainer MenuItem MenuShortcut MouseInfo MultipleGradientPaint
        PageAttributes Paint PaintContext Panel Point PointerInfo Polygon PopupMenu PrintGraphics PrintJob
        RadialGradientPaint Rectangle RenderingHints Robot ScrollPane ScrollPaneAdjustable Scrollbar SecondaryLoop Shape
        SplashScreen Stroke SystemColor SystemTray Taskbar TextArea TextComponent TextField TexturePaint Toolkit
        Transparency TrayIcon Window
    """,
    "java.awt.event": """
        AWTEventListener AWTEventListenerProxy ActionEvent ActionListener AdjustmentEvent AdjustmentListener
        ComponentAdapter ComponentEvent ComponentListener ContainerAdapter ContainerEvent ContainerListener FocusAdapter
        FocusEvent FocusListener HierarchyBoundsAdapter HierarchyBoundsListener HierarchyEvent HierarchyListener
        InputEvent InputMethodEvent InputMethodListener InvocationEvent ItemEvent ItemListener KeyAdapter KeyEvent
        KeyListener MouseAdapter MouseEvent MouseListener MouseMotionAdapter MouseMotionListener MouseWheelEvent
        MouseWheelListener PaintEvent TextEvent TextListener WindowAdapter WindowEvent WindowFocusListener
        WindowListener WindowStateListener
    """,
    "javax.swing": """
        AbstractAction AbstractButton AbstractCellEditor AbstractListModel AbstractSpinnerModel Action ActionMap
        BorderFactory BoundedRangeModel Box BoxLayout ButtonGroup ButtonModel CellEditor CellRendererPane ComboBoxEditor
        ComboBoxModel ComponentInputMap DebugGraphics DefaultBoundedRangeModel DefaultButtonModel DefaultCellEditor
        DefaultComboBoxModel DefaultDesktopManager DefaultFocusManager DefaultListCellRenderer DefaultListModel
        DefaultListSelectionModel DefaultRowSorter DefaultSingleSelectionModel DesktopManager DropMode FocusManager
        GrayFilter GroupLayout Icon ImageIcon InputMap InputVerifier InternalFrameFocusTraversalPolicy JApplet JButton
        JCheckBox JCheckBoxMenuItem JColorChooser JComboBox JComponent JDesktopPane JDialog JEditorPane JFileChooser
        JFormattedTextField JFrame JInternalFrame JLabel JLayer JLayeredPane JList JMenu JMenuBar JMenuItem JOptionPane
        JPanel JPasswordField JPopupMenu JProgressBar JRadioButton JRadioButtonMenuItem JRootPane JScrollBar JScrollPane
        JSeparator JSlider JSpinner JSplitPane JTabbedPane JTable JTextArea JTextField JTextPane JToggleButton JToolBar
        JToolTip JTree JViewport JWindow KeyStroke LayoutFocusTraversalPolicy LayoutStyle ListCellRenderer ListModel
        ListSelectionModel LookAndFeel MenuElement MenuSelectionManager MutableComboBoxModel OverlayLayout Painter Popup
        PopupFactory ProgressMonitor ProgressMonitorInputStream Renderer RepaintManager RootPaneContainer RowFilter
        RowSorter ScrollPaneConstants ScrollPaneLayout Scrollable SingleSelectionModel SizeRequirements SizeSequence
        SortOrder SortingFocusTraversalPolicy SpinnerDateModel SpinnerListModel SpinnerModel SpinnerNumberModel Spring
        SpringLayout SwingConstants SwingContainer SwingUtilities SwingWorker Timer ToolTipManager TransferHandler
        UIClientPropertyKey UIDefaults UIManager UnsupportedLookAndFeelException ViewportLayout WindowConstants
    """,
    "javax.swing.event": """
        AncestorEvent AncestorListener CaretEvent CaretListener CellEditorListener ChangeEvent ChangeListener
        DocumentEvent DocumentListener EventListenerList HyperlinkEvent HyperlinkListener InternalFrameAdapter
        InternalFrameEvent InternalFrameListener ListDataEvent ListDataListener ListSelectionEvent ListSelectionListener
        MenuDragMouseEvent MenuDragMouseListener MenuEvent MenuKeyEvent MenuKeyListener MenuListener MouseInputAdapter
        MouseInputListener PopupMenuEvent PopupMenuListener RowSorterEvent RowSorterListener SwingPropertyChangeSupport
        TableColumnModelEvent TableColumnModelListener TableModelEvent TableModelListener TreeExpansionEvent
        TreeExpansionListener TreeModelEvent TreeModelListener TreeSelectionEvent TreeSelectionListener
        TreeWillExpandListener UndoableEditEvent UndoableEditListener
    """,
    "org.w3c.dom": """
        Attr CDATASection CharacterData Comment DOMConfiguration DOMError DOMErrorHandler DOMException DOMImplementation
        DOMImplementationList DOMImplementationSource DOMLocator DOMStringList Document DocumentFragment DocumentType
        Element ElementTraversal Entity EntityReference NameList NamedNodeMap Node NodeList Notation
        ProcessingInstruction Text TypeInfo UserDataHandler
    """,
}
JDK_TYPES = {package: frozenset(names.split()) for package, names in _NAMES.items()}
