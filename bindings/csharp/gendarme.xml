<gendarme>
  <ruleset name="default">
    <!-- NativeResource takes the address out of its SafeHandle, and keeps that alive through the call. -->
    <rules from="Gendarme.Rules.BadPractice.dll" include="*" exclude="AvoidCallingProblematicMethodsRule"/>
    <rules from="Gendarme.Rules.Concurrency.dll" include="*"/>
    <!-- Values are equal only when they are exactly so. -->
    <rules from="Gendarme.Rules.Correctness.dll" include="*" exclude="AvoidFloatingPointEqualityRule"/>
    <!-- Shared methods throw for null and after disposal, and only the wrapper makes a WitsException. -->
    <rules from="Gendarme.Rules.Exceptions.dll" include="*"
      exclude="InstantiateArgumentExceptionCorrectlyRule | UseObjectDisposedExceptionRule | MissingExceptionConstructorsRule"/>
    <!-- The overload that it asks for is not in .NET Standard 2.0. -->
    <rules from="Gendarme.Rules.Globalization.dll" include="*" exclude="PreferStringComparisonOverrideRule"/>
    <!-- The imports are generated, and a UIntPtr there is a count. -->
    <rules from="Gendarme.Rules.Interoperability.dll" include="*"
      exclude="CentralizePInvokesIntoNativeMethodsTypeRule | DoNotAssumeIntPtrSizeRule"/>
    <!-- Structs are what keeps a frame free of garbage, and not every generated import is needed. -->
    <rules from="Gendarme.Rules.Performance.dll" include="*" exclude="AvoidLargeStructureRule | AvoidUncalledPrivateCodeRule"/>
    <rules from="Gendarme.Rules.Portability.dll" include="*"/>
    <rules from="Gendarme.Rules.Security.dll" include="*"/>
  </ruleset>
</gendarme>
