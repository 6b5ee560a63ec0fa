case ${1-} in
    *productName) echo macOS ;;
    *productVersion) echo 14.5 ;;
    *buildVersion) echo 23F79 ;;
    *) printf 'ProductName:\t\tmacOS\nProductVersion:\t\t14.5\nBuildVersion:\t\t23F79\n' ;;
esac
